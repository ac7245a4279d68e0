#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

install_weft
mkdir -p game/assets
echo 'int main() {}' >game/main.cpp
echo hello >game/assets/greeting.txt

# configure CMAKE-CODE BUILD-FOLDER
configure() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(game CXX)' 'find_package(weft REQUIRED)' \
        'add_executable(game main.cpp)' "$1" >game/CMakeLists.txt
    cmake -S game -B "$2" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" 2>&1 | tr -s ' \n' ' ' || true
}

[[ $(configure 'weft_game(gaem)' build) == *"Call add_executable(gaem ...) first"* ]]
[[ $(configure 'weft_game(game assets)' build) == *"takes GAME [ASSETS folder]"* ]]
[[ $(configure 'weft_game(game ASSETS)' build) == *"takes GAME [ASSETS folder]"* ]]
[[ $(configure 'weft_game(game ASSETS art)' build) == *"not a folder: $scratch/game/art"* ]]
[[ $(configure 'weft_game(game NOTICES licence)' build) == *"not a file: $scratch/game/licence"* ]]

# A library that no package holds has no notice, and a build with no type is slow.
"$CXX" -shared -o libstray.so -x c++ /dev/null
configure "weft_game(game)
target_link_libraries(game PRIVATE -Wl,--no-as-needed $scratch/libstray.so)" build
packed=$(cmake --build build --target game_pack 2>&1 | tr -s ' \n' ' ')
[[ $packed == *"as NOTICES: $scratch/libstray.so"* && $packed == *"is not optimised"* ]]

# A build among the sources leaves the assets as they are.
configure 'weft_game(game ASSETS assets)' game
cmake --build game
[[ $(ls game/assets) == greeting.txt ]]
