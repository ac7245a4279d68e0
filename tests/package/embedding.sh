# shellcheck shell=bash
# What the tests of add_subdirectory and FetchContent share.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

game_build=$scratch/layout/build/game

# configure_game_with CMAKE-CODE: a new game that gets Weft by that code, in place of find_package.
configure_game_with() {
    "$build/bin/weft" new pong >/dev/null
    echo "$1" >pong/get_weft.cmake
    sed -i 's/^find_package(weft .*/include(get_weft.cmake)/' pong/CMakeLists.txt
    cat "$here/parent_checks.cmake" >>pong/CMakeLists.txt
    cmake -S pong -B "$game_build" -G Ninja -C "$build/tests/package/same_options.cmake"
}

# share_objects WEFT-SOURCE WEFT-BINARY
# ccache knows a file by its shortest path from the build folder, with links followed. So with the files where a
# checkout has them, and links where this project expects them, every object of the engine comes from the cache.
share_objects() {
    local folder
    for folder in include src; do
        mv "$1/$folder" "layout/$folder"
        ln -s "$scratch/layout/$folder" "$1/$folder"
    done
    mkdir "$game_build/joined"
    rm -rf "$2/joined"
    ln -s "$game_build/joined" "$2/joined"
}

check_embedding_game() {
    cmake --build "$game_build"
    check_new_game "$game_build"
    cmake --install "$game_build" --prefix installed
    [[ ! -e installed ]]
}
