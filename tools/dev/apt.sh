# shellcheck shell=bash
# A part of ./dev: need_packages installs those of the named Debian packages that are missing.

# as_root COMMAND...
as_root() {
    if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# twin_of NAME:arm64: the same at the version of the NAME that is installed, if one is. A library has one version for
# all architectures, so any other would make apt change the machine's own.
twin_of() {
    local version
    version=$(dpkg-query -W -f '${Version}' "${1%:*}:$(dpkg --print-architecture)" 2>/dev/null || true)
    echo "$1${version:+=$version}"
}

need_packages() {
    # Elsewhere than on Debian, CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0
    local installed native package missing=() twins=()
    local install=(apt-get install -qq --no-remove --no-install-recommends)
    native=$(dpkg --print-architecture)
    installed=$(dpkg-query -W -f '${Package}:${Architecture} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF -e "$package installed" -e "$package:$native installed" -e "$package:all installed" <<<"$installed" ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "installing the missing packages: ${missing[*]}"
    (($(id -u) == 0)) || command -v sudo >/dev/null || fail 1 "there is no sudo; as root, install: ${missing[*]}"
    if [[ ${missing[*]} == *:arm64* ]]; then
        say "adding arm64 to the architectures that dpkg installs"
        as_root dpkg --add-architecture arm64
    fi
    as_root apt-get update -qq || say "apt-get update failed; trying with the package lists as they are"
    if [[ ${missing[*]} == *:arm64* ]]; then
        for package in "${missing[@]}"; do twins+=("$(twin_of "$package")"); done
        if "${install[@]}" --simulate "${twins[@]}" &>/dev/null; then
            missing=("${twins[@]}")
        else
            say "Debian has only newer versions of these than this machine's own, so apt upgrades those to match"
        fi
    fi
    as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" "${missing[@]}" ||
        fail 1 "could not install: ${missing[*]}"
}
