# shellcheck shell=bash
# What the scripts here share. Each takes BUILD-FOLDER COMPILER, and runs in a scratch folder outside the checkout.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(realpath "$here/../..")
build=$(realpath "$1")
scratch=$(realpath "$(mktemp -d)")
prefix="$scratch/my prefix"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

export CXX=$2
unset CMAKE_PREFIX_PATH CMAKE_BUILD_TYPE CMAKE_GENERATOR
if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1
fi

# An installed package must still work after a move.
install_weft() {
    cmake --install "$build" --prefix staging >/dev/null
    mv staging "$prefix"
}

# Makes games/pong with the tool in $prefix, and builds it by the commands that the tool prints.
build_new_game() {
    "$prefix/bin/weft" new games/pong | tee advice
    grep -E '^    (cd|cmake) ' advice | bash -eu
}

# check_pong PROGRAM: it plays and draws, from another folder, and misses no asset.
check_pong() {
    local program output
    program=$(realpath "$1")
    output=$(env -C / "$program" --headless --monkey 1 --ticks 300 --hash --screenshot "$scratch/pong.png" 2>&1)
    echo "$output"
    [[ $output =~ tick\ 300\ hash\ [0-9a-f]{16}$ && $output != *"no such file"* && -s $scratch/pong.png ]]
}

# check_new_game BUILD-FOLDER
check_new_game() {
    ctest --test-dir "$1" --output-on-failure | tee tested
    grep -q ' 0 tests failed out of 2$' tested
    check_pong "$1/pong"
}

# copy_working_tree FOLDER
copy_working_tree() {
    mkdir -p "$1"
    cp -r "$checkout"/{CMakeLists.txt,README.md,CONTRIBUTING.md,bench,cmake,docs,examples,games,include,src,tests,tools} "$1"
}
