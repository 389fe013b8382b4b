#!/usr/bin/env bash
# Installs the wheel into conda-forge's Python for Windows, and uses it under Wine: windows_wheel.sh WHEEL.
# It needs micromamba and a display.
set -euo pipefail

wheel=$1
source "$(dirname "${BASH_SOURCE[0]}")/wine_services.sh"
work=$project/build-windows/wheel-trial
export WINEPREFIX=$work/wine WINEPATH=$work/python/Library/bin LC_ALL=C.UTF-8

# Wine's Python cannot take over a file as its input or output.
wine() {
    true | timeout 300 "$project/packaging/windows/wine.sh" "$@" 2>&1 | cat
}

rm -rf "$work"
mkdir -p "$work/packages"
start_wine_services
"$project/packaging/windows/wine.sh" winecfg -v win10
micromamba create --yes --quiet --prefix "$work/python" --platform win-64 --channel conda-forge python=3.11
# NumPy 2 calls functions that Wine 8 lacks.
"$project/build-python/bin/pip" download --quiet --disable-pip-version-check --only-binary :all: --python-version 3.11 \
    --platform win_amd64 --dest "$work/packages" "$wheel" 'numpy<2'
cd "$work"
wine python/python.exe -m venv env
wine env/Scripts/python.exe -m pip install --quiet --disable-pip-version-check --no-index --find-links packages netloupe

cp "$project/tests/fixtures/recordings/net.onnx" 网络.onnx
wine env/Scripts/netloupe.exe export 网络.onnx -o 图片.png
test -s 图片.png
wine env/Scripts/python.exe -m netloupe info 网络.onnx | grep -F ONNX >/dev/null
wine env/Scripts/netloupe.exe info missing.onnx >/dev/null && status=0 || status=$?
test "$status" = 2
wine env/Scripts/python.exe -c '
import netloupe, pathlib
model = netloupe.load("网络.onnx")
assert model.tensor("head.bias").shape == (5,)
assert len(netloupe.load(pathlib.Path("网络.onnx").read_bytes()).graph.nodes) == len(model.graph.nodes)
window = netloupe.start(model)
assert window.is_open
window.close()'
echo "The wheel works under Wine"
