#!/usr/bin/env bash
# Checks the Debian package that `./dev package` has made, unpacked away from the build and without installing it.
set -euo pipefail

fixtures=$(cd "$(dirname "$0")/fixtures" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/moved hère/usr"
dpkg-deb --extract "$1" "${prefix%/usr}"

lintian --fail-on error "$1"
desktop-file-validate "$prefix"/share/applications/*.desktop
appstreamcli validate --no-net "$prefix"/share/metainfo/*.xml

"$prefix/bin/netloupe" export "$prefix/share/netloupe/sample.onnx" -o "$scratch/sample.json"
grep -q '"fallback_pieces":0,' "$scratch/sample.json"

# Beside the system's own types, as it would be once installed.
cp /usr/share/mime/packages/freedesktop.org.xml "$prefix/share/mime/packages/"
XDG_DATA_DIRS="$prefix/share" update-mime-database "$prefix/share/mime"
expect_type() {
    local found
    found=$(XDG_DATA_DIRS="$prefix/share" gio info -a standard::content-type "$1" | sed -n 's/.*content-type: //p')
    [[ $found == "$2" ]] || { echo "$1 is $found, not $2" >&2 && return 1; }
}
cp "$prefix/share/netloupe/sample.onnx" "$scratch/model.pb"
printf '.TL\nA paper\n.PP\nIts text.\n' >"$scratch/paper.ms"
expect_type "$prefix/share/netloupe/sample.onnx" application/x-onnx
expect_type "$scratch/model.pb" application/x-onnx
expect_type "$fixtures/mnn/float.mnn" application/x-mnn
expect_type "$fixtures/megengine/classifier_v1.mge" application/x-megengine
expect_type "$fixtures/megengine/classifier.tm" application/x-megengine
expect_type "$fixtures/mslite/float.ms" application/x-mindspore-lite
for file in tflite/float.tflite ort/fused.ort safetensors/types.safetensors gguf/blocks.gguf numpy/scalar.npy \
    numpy/stored.npz pytorch/nested.pt pytorch/legacy.pt pytorch/layers.pt2; do
    expect_type "$fixtures/$file" "application/x-${file%/*}"
done
expect_type "$scratch/paper.ms" text/x-troff-ms
echo "The package is sound."
