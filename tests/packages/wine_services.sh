# shellcheck shell=bash
# For scripts that capture the output of programs under Wine. They need a display.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Wine's services last as long as any program does. If a test started them, they would keep its output open.
start_wine_services() {
    "$project/packaging/windows/wine.sh" wineboot &>/dev/null
    "$project/packaging/windows/wine.sh" notepad &>/dev/null &
    trap 'wineserver --kill' EXIT
    timeout 60 xdotool search --sync --name Notepad >/dev/null
}
