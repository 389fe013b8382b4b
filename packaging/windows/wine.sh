#!/usr/bin/env bash
# Runs a Windows program of the build, in a Wine prefix of its own: wine.sh PROGRAM [ARGUMENT...]
set -euo pipefail

work=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build-windows

export WINEPREFIX=${WINEPREFIX:-$work/wine} WINEPATH=${WINEPATH-$work/prefix/bin} WINEDEBUG=${WINEDEBUG:--all}
# Wine would offer to download .NET and a browser, and would add its programs to the user's own menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Wine reads the names of files by the locale.
export LC_ALL=C.UTF-8
exec wine "$@"
