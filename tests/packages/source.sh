#!/usr/bin/env bash
# Follows the README in clean roots of Debian, with the last commit: source.sh [RELEASE...]. It needs root.
set -euo pipefail

source "$(dirname "${BASH_SOURCE[0]}")/clean_root.sh"
(($#)) || set -- bookworm trixie

# The root reaches packages as this machine does.
mapfile -t network < <(env | grep -iE '^(pip_[a-z_]+|[a-z]+_proxy)=')

for release in "$@"; do
    rm -f "$project/build-portable/roots/$release-source/is-whole"
    make_root "$release-source" "$release" ca-certificates
    for file in /etc/{hosts,pip.conf,resolv.conf} /usr/local/share/ca-certificates/*; do
        [[ ! -f $file ]] || install -D --mode 644 "$file" "$root$file"
    done
    in_root update-ca-certificates >/dev/null
    git -C "$project" archive --prefix netloupe/ HEAD | tar --extract --directory "$root/work"
    in_root /work/netloupe/dev run
    test -s "$root/work/netloupe/build/sample.onnx.svg"
    in_root "${network[@]}" /work/netloupe/dev test
    echo "$release: run and test work"
done
