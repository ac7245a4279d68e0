#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

# Nothing can be found but the folder of xxhash.h: no pkg-config, package, library or other header.
xxhash=$(sed -n 's/^WEFT_XXHASH_INCLUDE_DIR:PATH=//p' "$build/CMakeCache.txt")
bare=(-G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_FIND_ROOT_PATH="$scratch/nothing" --no-warn-unused-cli
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY)
engine=(-S weft -B weft/build/ecs "${bare[@]}" -C "$build/tests/package/same_options.cmake" -DWEFT_ECS_ONLY=ON)

copy_working_tree weft
[[ $(cmake "${engine[@]}" 2>&1 || true) == *"Weft needs xxhash.h"* ]]
cmake "${engine[@]}" -DWEFT_XXHASH_INCLUDE_DIR="$xxhash"
cmake --build weft/build/ecs
cmake --install weft/build/ecs --prefix "$prefix" >/dev/null
[[ $(find "$prefix" -name '*.a' -printf '%f\n' | sort | xargs) == "libweft_core.a libweft_ecs.a" ]]

cp -r "$here/ecs_game" game
cmake -S game -B game/embedding "${bare[@]}" -DWEFT_SOURCE="$scratch/weft" -DWEFT_XXHASH_INCLUDE_DIR="$xxhash"
cmake --build game/embedding
[[ $(game/embedding/duel <<<"0 0") == *"You lose." ]]
rm -rf weft
cmake -S game -B game/build "${bare[@]}" -Dweft_DIR="$(dirname "$(find "$prefix" -name weft-config.cmake)")"
cmake --build game/build
[[ $(game/build/duel <<<"3 2 1") == "3 foes are left"*"You win with 6 health." ]]
[[ $(game/build/duel <<<"0 0") == *"You lose." ]]
[[ $(objdump -p game/build/duel | awk '$1 == "NEEDED" && $2 !~ /^(lib(c|m|gcc_s|stdc\+\+)\.|ld-linux)/') == "" ]]
