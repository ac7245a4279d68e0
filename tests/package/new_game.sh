#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

install_weft
build_new_game
check_new_game games/pong/build
grep -qx CMAKE_BUILD_TYPE:STRING=Release games/pong/build/CMakeCache.txt

# A game that asks for an earlier release is given this one.
sed 's/find_package(weft [0-9.]*/find_package(weft 0.0.1/' -i games/pong/CMakeLists.txt
cmake games/pong/build >/dev/null

# Names that are a keyword of C++, a number, a library that Weft links, or false to CMake.
for name in class 2048 zstd off; do
    "$prefix/bin/weft" new "$name" >/dev/null
    cmake -S "$name" -B "$name/build" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    ninja -C "$name/build" -t commands "$name" "${name}_watch" "${name}_pack" >commands
    grep -q -- " -o $name .* -lzstd" commands
done
