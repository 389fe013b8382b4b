# shellcheck shell=bash
# For scripts that try a package in a clean root of Debian. They need to run as root.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# make_root NAME RELEASE PACKAGES: sets `root`, which is made only once, and empties its folder /work.
make_root() {
    root=$project/build-portable/roots/$1
    if [[ ! -f $root/is-whole ]]; then
        rm -rf --one-file-system "$root"
        mkdir -p "$root"
        debootstrap --variant=minbase --include="$3" "$2" "$root" >/dev/null
        touch "$root/is-whole"
    fi
    rm -rf --one-file-system "$root/work"
    mkdir "$root/work"
}

# in_root [VARIABLE=VALUE...] COMMAND...
in_root() {
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount bash -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' "$root" \
        env -i HOME=/work PATH=/usr/sbin:/usr/bin:/sbin:/bin XAUTHORITY=/work/xauthority "$@"
}

# A warning would tell of a missing font or layout worker.
quietly() {
    local said
    said=$("$@" 2>&1 >/dev/null) && [[ -z $said ]] && return
    echo "FAILED: $*: $said" >&2
    return 1
}
