#!/usr/bin/env bash
# Puts the Windows build into the Python package: wheel.sh PYTHON FOLDER. The wheel goes to that folder.
set -euo pipefail

python=$1
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$project/build-windows/wheel

rm -rf "$work"
"$python" -m build --wheel --no-isolation -Cwheel.cmake=false -Cwheel.platlib=true --outdir "$work/bare" "$project"
"$python" -m wheel unpack --dest "$work/unpacked" "$work"/bare/*.whl
unpacked=("$work"/unpacked/*)
cmake --install "$project/build-windows/netloupe" --strip --prefix "${unpacked[0]}/netloupe/_native"
"$python" -m wheel pack --dest-dir "$work" "${unpacked[0]}"
"$python" -m wheel tags --remove --python-tag py3 --abi-tag none --platform-tag win_amd64 "$work"/*.whl
mv "$work"/*.whl "$2"
