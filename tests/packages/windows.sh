#!/usr/bin/env bash
# Uses the zip, and the installer beside it, in a new Wine prefix: windows.sh ZIP. It needs a display.
set -euo pipefail

zip=$1
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$project/build-windows/trial
# The build's own libraries stay out of sight.
export WINEPREFIX=$work/wine WINEPATH='' LC_ALL=C.UTF-8

wine() {
    "$project/packaging/windows/wine.sh" "$@"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# A warning would tell of a missing font or worker.
quietly() {
    wine "$@" >/dev/null 2>"$work/said" && [[ ! -s $work/said ]] && return
    fail "$*: $(<"$work/said")"
}

await_window() {
    timeout 60 xdotool search --sync --onlyvisible --name "$1" || fail "no window shows $1"
}

# registry_has KEY TEXT
registry_has() {
    local values
    values=$(wine reg query "$1" /s) && grep -qF "$2" <<<"$values"
}

try_zip() {
    unzip -q "$zip" -d "$work/解压 here"
    local program=("$work"/解压\ here/*/netloupe.exe) kind status=0
    for kind in png svg pdf html; do
        quietly "${program[0]}" export 'C:\模型\网络.onnx' -o "C:\\模型\\图片.$kind"
        [[ -s $models/图片.$kind ]] || fail "there is no picture as $kind"
    done
    quietly "${program[0]}" info "$project/tests/fixtures/keras/keras3.h5"
    quietly "${program[0]}" --screenshot 'C:\模型\window.png' 'C:\模型\网络.onnx'

    wine "${program[0]%.exe}.com" info 'C:\模型\没有.onnx' 2>"$work/said" || status=$?
    [[ $status == 2 && $(<"$work/said") == *没有.onnx* ]] || fail "netloupe.com gave $status: $(<"$work/said")"

    # Wine takes this folder for a share.
    mkdir -p "$WINEPREFIX/dosdevices/unc/server"
    cp -r "$project/tests/fixtures/safetensors" "$WINEPREFIX/dosdevices/unc/server/share"
    quietly "${program[0]}" info '\\server\share\model.safetensors.index.json'
}

try_installer() {
    local classes='HKCU\Software\Classes'
    wine reg add "$classes\\.npy" /ve /d Other.Array /f >/dev/null
    wine "${zip%.zip}.exe" /S
    local folder=("$WINEPREFIX"/drive_c/users/*/AppData/Local/Programs/Netloupe)
    local shortcut=("$WINEPREFIX"/drive_c/users/*/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/Netloupe.lnk)
    [[ -f ${shortcut[0]} ]] || fail "the Start menu has no entry"
    registry_has "$classes\\.npy" Other.Array || fail "another program has lost its file type"

    # Wine looks for file types only among those of the machine, where Windows merges in the user's.
    wine reg copy "$classes" 'HKLM\Software\Classes' /s /f >/dev/null
    wine start 'C:\模型\网络.onnx'
    local first
    first=$(await_window 网络.onnx)
    cp "$models/网络.onnx" "$models/second.onnx"
    wine start 'C:\模型\second.onnx'
    [[ $(await_window second.onnx) == "$first" ]] || fail "the second file has a window of its own"
    wine taskkill /im netloupe.exe >/dev/null
    wineserver --wait

    echo mine >"${folder[0]}/mine.txt"
    wine "${folder[0]}/uninstall.exe" /S
    wineserver --wait
    [[ $(ls -A "${folder[0]}") == mine.txt && ! -f ${shortcut[0]} ]] || fail "uninstalling has left files, or taken the user's"
    ! registry_has HKCU Netloupe || fail "uninstalling has left keys"
    registry_has "$classes\\.npy" Other.Array || fail "uninstalling has taken another program's file type"
}

rm -rf "$work"
mkdir -p "$work"
trap 'wineserver --kill || true' EXIT
wine wineboot --init &>/dev/null
models=$WINEPREFIX/drive_c/模型
mkdir "$models"
cp "$project/tests/fixtures/recordings/net.onnx" "$models/网络.onnx"
try_zip
try_installer
echo "The zip and the installer work under Wine; the pictures are in $models"
