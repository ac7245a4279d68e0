#!/usr/bin/env bash
# Runs the README's commands in a clone of this checkout, on a minimal Debian 12 that it makes in build/bare.
# `./dev test bare` starts it as root, and docs/building.md describes it.
#
#   bare.sh [--keep] [--ccache FOLDER SIZE] [--set NAME=VALUE]... [COMMAND...]
set -euo pipefail

checkout=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.." && pwd)
system=$checkout/build/bare
release=bookworm

say() { echo "bare: $*" >&2; }

fail() {
    say "$@"
    exit 1
}

# step NAME COMMAND...
step() {
    local start=$SECONDS
    say "$1"
    "${@:2}"
    say "$1 took $((SECONDS - start)) s"
}

# debian_sources [FILTER...]: the host's sources of Debian 12 itself, as lines of sources.list.
debian_sources() {
    local mirror suite
    apt-get indextargets --format '$(REPO_URI) $(CODENAME)' \
        'Identifier: Packages' 'Origin: Debian' 'Component: main' "$@" | sort -u | while read -r mirror suite; do
        # Debian's cloud images name their mirror in a file, which debootstrap cannot follow.
        [[ $mirror != mirror+file:* ]] || mirror=$(awk '/^[a-z]/ { print $1; exit }' "$(realpath -m "${mirror#*:}")")
        [[ ! $suite =~ ^$release(-updates|-security)?$ ]] || echo "deb $mirror $suite main"
    done
}

make_system() {
    local mirror proxy='' log=$system.log
    read -r _ mirror _ < <(debian_sources "Codename: $release") ||
        fail "apt lists no source of Debian 12 on this machine; add one, or run apt-get update"
    eval "$(apt-config shell proxy "Acquire::${mirror%%:*}::Proxy")"
    env "${variables[@]}" ${proxy:+"${mirror%%:*}_proxy=$proxy"} \
        debootstrap --variant=minbase "$release" "$system" "$mirror" &>"$log" ||
        fail "debootstrap failed: $(tail -n 5 "$log")"
    rm "$log"

    debian_sources >"$system/etc/apt/sources.list"
    apt-config dump --no-empty Acquire >"$system/etc/apt/apt.conf.d/90host"
    cp --dereference /etc/hosts "$system/etc/hosts"
    # The system is thrown away, so dpkg need not wait for the disk.
    echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/throwaway"

    # At the checkout's own path, since some objects hold it, and ccache would miss those at another.
    git clone --quiet --depth 1 --config advice.detachedHead=false "file://$checkout" "$system$checkout"
    say "$(in_system dpkg-query -W | wc -l) packages, and commit $(git -C "$system$checkout" rev-parse --short HEAD)"
}

mount_into_system() {
    mount -t proc proc "$system/proc"
    mount -t sysfs -o ro sysfs "$system/sys"
    mount -t devpts -o newinstance,ptmxmode=0666 devpts "$system/dev/pts"
    mount -t tmpfs tmpfs "$system/dev/shm"
}

share_ccache() {
    # An object is found only under the same headers, so apt prefers the host's versions, if Debian still has them.
    dpkg-query -W -f '${db:Status-Status} ${source:Package} ${Version}\n' '*-dev' |
        awk '$1 == "installed" { printf "Package: src:%s\nPin: version %s\nPin-Priority: 990\n\n", $2, $3 }' \
            >"$system/etc/apt/preferences.d/host"

    # ccache hashes the locale, so it alone is told the host's. Under its default size it would trim a larger cache.
    local name settings=("CCACHE_MAXSIZE=$ccache_size")
    for name in LANG LC_ALL LC_CTYPE LC_MESSAGES; do
        [[ ! -v $name ]] || settings+=("$name=${!name}")
    done
    printf '#!/bin/sh\nexec env %s /usr/bin/ccache "$@"\n' "${settings[*]@Q}" >"$system/usr/local/bin/ccache"
    chmod +x "$system/usr/local/bin/ccache"
    mount --mkdir --bind "$ccache_folder" "$system/root/.cache/ccache"
}

# in_system COMMAND...: runs it in the clone, with no display, no locale and next to none of the host's variables.
in_system() {
    chroot "$system" env -i --chdir="$checkout" "${variables[@]}" "$@"
}

prove() {
    step debootstrap make_system
    mount_into_system
    [[ -z $ccache_folder ]] || share_ccache
    if (($# > 0)); then
        step "$1" in_system "$@"
        return
    fi
    step './dev play' in_system ./dev play
    [[ -s $system$checkout/build/shooter.png ]] || fail "./dev play left no screenshot"
    step './dev test' in_system ./dev test
}

arguments=("$@")
keep=false ccache_folder='' ccache_size=''
variables=(HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin)
while [[ ${1:-} == --* ]]; do
    case $1 in
    --keep) keep=true ;;
    --ccache) ccache_folder=$2 ccache_size=$3 && shift 2 ;;
    --set) variables+=("$2") && shift ;;
    *) fail "there is no flag '$1'" ;;
    esac
    shift
done

if (($$ == 1)) && [[ -v WEFT_BARE_INSIDE ]]; then
    prove "$@"
    exit
fi

exec {lock}>"$system.lock"
flock --nonblock "$lock" || fail "another run is using $system"
rm -rf --one-file-system "$system"

# The mounts and processes are in namespaces of their own, so they end with the run, however it ends, and no removal
# out here can reach through a mount.
status=0
WEFT_BARE_INSIDE=1 unshare --mount --propagation private --pid --kill-child "$BASH" "$0" "${arguments[@]}" || status=$?

[[ -z $ccache_folder || -O $ccache_folder ]] || chown -R --reference="$ccache_folder" "$ccache_folder"
((status == 0)) || fail "FAILED after $SECONDS s; the system is left in $system"
$keep || rm -rf --one-file-system "$system"
say "passed in $SECONDS s"
