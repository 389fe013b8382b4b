#!/usr/bin/env bash
# Checks the Debian package that `./dev package` has made, unpacked away from the build and without installing it.
set -euo pipefail

fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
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
expect_type "$fixtures/megengine/classifier.tm" application/x-megengine
for file in numpy/scalar.npy numpy/stored.npz pytorch/nested.pt pytorch/legacy.pt pytorch/layers.pt2; do
    expect_type "$fixtures/$file" "application/x-${file%/*}"
done
# Of each format, every fixture that has the first of its extensions.
for declaration in "$fixtures"/../../formats/*/file_type.xml; do
    format=$(basename "$(dirname "$declaration")")
    type=$(xmllint --xpath 'string(/mime-type/@type)' "$declaration")
    pattern=$(xmllint --xpath 'string(/mime-type/glob/@pattern)' "$declaration")
    grep -q "^MimeType=.*$type;" "$prefix"/share/applications/*.desktop
    while read -r file; do
        expect_type "$file" "$type"
    done < <(find "$fixtures/$format" -name "$pattern")
done
expect_type "$scratch/paper.ms" text/x-troff-ms
echo "The package is sound."
