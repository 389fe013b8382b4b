#!/usr/bin/env bash
# Unpacks the tarball in clean roots of Debian, and uses it there as a plain user: tarball.sh TARBALL. It needs root and
# a display.
set -euo pipefail

tarball=$1
source "$(dirname "${BASH_SOURCE[0]}")/clean_root.sh"
# Its name needs every kind of quoting in a desktop entry.
# shellcheck disable=SC2016
folder='/work/my "tools" $here'

as_user() {
    in_root LANG=C.UTF-8 DISPLAY="$DISPLAY" setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
}

for release in bullseye trixie; do
    make_root "$release-desktop" $release dbus,desktop-file-utils,libglib2.0-bin,shared-mime-info
    mkdir "$root$folder"
    tar --extract --file "$tarball" --strip-components 1 --directory "$root$folder"
    cp "$XAUTHORITY" "$root/work/xauthority"
    cp "$project/tests/fixtures/recordings/net.onnx" "$root/work/模型 $release.onnx"
    chown -R 65534:65534 "$root/work"
    program=$folder/bin/netloupe
    model="/work/模型 $release.onnx"

    for kind in png svg pdf html; do
        quietly as_user "$program" export "$model" -o /work/net.$kind
    done
    quietly as_user "$program" install-desktop
    quietly as_user desktop-file-validate /work/.local/share/applications/org.netloupe.Netloupe.desktop
    as_user timeout 60 dbus-run-session gio open "$model"
    window=$(timeout 20 xdotool search --sync --onlyvisible --name "$release.onnx")
    kill "$(xdotool getwindowpid "$window")"

    quietly as_user "$program" install-desktop --undo
    if as_user timeout 60 dbus-run-session gio open "$model" 2>/dev/null || grep -ril netloupe "$root/work/.local/share"; then
        echo "FAILED: install-desktop --undo has left something" >&2
        exit 1
    fi
    echo "$release: the tarball exports, and gio opens a model with it; the pictures are in $root/work"
done
