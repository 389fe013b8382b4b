#!/usr/bin/env bash
# Runs the C++ tests of the Windows build under Wine: wine_tests.sh [CTEST-OPTION...]. It needs a display.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export WINEPREFIX=$project/build-windows/wine

# Wine's services last as long as any program does. If a test started them, they would keep its output open.
"$project/packaging/windows/wine.sh" wineboot &>/dev/null
"$project/packaging/windows/wine.sh" notepad &>/dev/null &
trap 'wineserver --kill' EXIT
timeout 60 xdotool search --sync --name Notepad >/dev/null
ctest --test-dir "$project/build-windows/netloupe" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
