#!/usr/bin/env bash
# Runs a command with the compiler and the libraries of environment.yml: build.sh COMMAND...
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(cd "$here/../.." && pwd)/build-portable

if ! command -v micromamba >/dev/null; then
    echo "This build takes its compiler and libraries from conda-forge. Install micromamba first." >&2
    exit 2
fi
if ! cmp -s "$here/environment.yml" "$work/env/environment.yml"; then
    rm -rf "$work"/{env,tarball,wheel}
    # The solver must not choose what needs this machine's newer glibc.
    CONDA_OVERRIDE_GLIBC=2.28 micromamba create --quiet --yes --prefix "$work/env" --file "$here/environment.yml"
    cp "$here/environment.yml" "$work/env"
fi

# conda-forge lacks these, or their licence. The system's other headers and libraries must stay out of sight.
mkdir -p "$work/system/include" "$work/system/lib"
cp -RLp /usr/include/{csv.h,fp16,fp16.h,utf8cpp} "$work/system/include"
cp -a /usr/lib/*/libcsv.so* "$work/system/lib"

# shellcheck disable=SC2016  # The environment's own shell expands these.
exec micromamba run --prefix "$work/env" bash -c \
    'CXXFLAGS+=" -isystem $0/include" CMAKE_PREFIX_PATH+=":$0" LDFLAGS=${LDFLAGS/-Wl,-rpath,$CONDA_PREFIX\/lib/} "$@"' \
    "$work/system" "$@"
