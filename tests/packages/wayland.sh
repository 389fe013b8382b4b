#!/usr/bin/env bash
# Opens the tarball's window under a headless Wayland compositor, at scales 1 and 2: wayland.sh TARBALL
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$project/build-portable/wayland
rm -rf "$work"
mkdir -p "$work"
tar --extract --file "$1" --strip-components 1 --directory "$work"
XDG_RUNTIME_DIR=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -r "$XDG_RUNTIME_DIR"' EXIT
export XDG_RUNTIME_DIR XDG_CONFIG_HOME=$work/config
unset DISPLAY QT_QPA_PLATFORM

for scale in 1 2; do
    export WAYLAND_DISPLAY=scale-$scale
    weston --backend=headless-backend.so --use-pixman --no-config --socket=$WAYLAND_DISPLAY \
        --width=1600 --height=1000 --scale=$scale &>"$work/weston.txt" &
    timeout 20 bash -c "until [[ -S $XDG_RUNTIME_DIR/$WAYLAND_DISPLAY ]]; do sleep 0.1; done"
    picture=$work/window-$scale.png
    timeout 20 "$work/bin/netloupe" --screenshot "$picture" "$work/share/netloupe/sample.onnx"
    # The width is the header's first number.
    width=$(od --endian=big -An -tu4 -j16 -N4 "$picture")
    if ((width != 1280 * scale)); then
        echo "FAILED: at scale $scale the window has $width pixels across" >&2
        exit 1
    fi
    echo "Wayland at scale $scale: the window is in $picture"
done
