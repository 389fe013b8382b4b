#!/usr/bin/env bash
# Installs a wheel in clean roots of Debian, and uses it there: wheel.sh WHEEL. It needs root and a display.
set -euo pipefail

wheel=$1
source "$(dirname "${BASH_SOURCE[0]}")/clean_root.sh"
python=$project/build-python/bin/python

# With a folder of other Qt plugins and libraries in the environment, as OpenCV and conda leave it.
within() {
    in_root PATH=/work/env/bin:/usr/bin:/bin LD_LIBRARY_PATH=/work/other \
        QT_PLUGIN_PATH=/work/other QT_QPA_PLATFORM_PLUGIN_PATH=/work/other/platforms "$@"
}

install_wheel() {
    make_root "$1" "$1" python3-venv
    mkdir -p "$root/work/other/platforms"
    echo "another Qt" | tee "$root"/work/other/{libQt6Core.so.6,libQt6XcbQpa.so.6,platforms/libqxcb.so} >/dev/null
    cp "$XAUTHORITY" "$root/work/xauthority"
    cp "$project/tests/fixtures/recordings/net.onnx" "$root/work"
    local version
    version=$(within python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    "$python" -m pip download --quiet --disable-pip-version-check --only-binary :all: --python-version "$version" \
        --platform "manylinux_2_28_$(uname -m)" --platform "manylinux2014_$(uname -m)" --dest "$root/work" "$wheel"
    within python3 -m venv /work/env
    within pip install --quiet --disable-pip-version-check --no-index --find-links /work netloupe
}

for release in bullseye trixie; do
    install_wheel $release
    for kind in png svg pdf html; do
        quietly within netloupe export /work/net.onnx -o /work/net.$kind
    done
    quietly within python -m netloupe info /work/net.onnx
    quietly within python -c 'import netloupe; assert netloupe.load("/work/net.onnx").tensor("head.bias").shape == (5,)'
    quietly within env DISPLAY="$DISPLAY" netloupe --screenshot /work/window.png /work/net.onnx
    within env DISPLAY="$DISPLAY" timeout 5 netloupe /work/net.onnx &
    timeout 5 xdotool search --sync --onlyvisible --name net.onnx >/dev/null
    wait $! || (($? == 124))
    echo "$release: the wheel exports and opens its window; the pictures are in $root/work"
done
