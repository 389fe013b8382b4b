#!/usr/bin/env bash
# Runs the oracles, each in an environment of its own: run.sh [RUNTIME [OPTION...]]
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
environments=$here/../../build-oracles/environments

# The first line of a runtime's requirements may ask for an older Python, which conda-forge has.
prepare() {
    local requirements=$here/requirements/$1.txt environment=$environments/$1 python
    cmp -s "$requirements" "$environment/installed.txt" && return
    python=$(sed -n '1s/^# python //p' "$requirements")
    if [[ ! -d $environment && -n $python ]]; then
        micromamba create --quiet --yes --prefix "$environment" --channel conda-forge "python=$python" pip
    elif [[ ! -d $environment ]]; then
        python3 -m venv "$environment"
    fi
    "$environment/bin/python" -m pip install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$environment/installed.txt"
}

run() {
    prepare "$1"
    # Each trial is forked, which is safe only while no runtime has started threads.
    export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
    # MegEngine prints that line whenever a process forks.
    "$environments/$1/bin/python" -B "$here/$1_oracle.py" "${@:2}" 2>&1 | sed '/failed to load cuda func/d'
    local further
    for further in "$here/$1"_{shapes,values}.py; do
        if (($# == 1)) && [[ -f $further ]]; then
            "$environments/$1/bin/python" -B "$further"
        fi
    done
}

if (($#)); then
    run "$@"
    exit
fi
status=0
for requirements in "$here"/requirements/*.txt; do
    "${BASH_SOURCE[0]}" "$(basename "$requirements" .txt)" || status=1
done
exit $status
