#!/usr/bin/env bash
# usage: use_installed_package.sh BUILD-FOLDER COMPILER
set -euxo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --prefix "$scratch/staging" >/dev/null
cd "$scratch"
# An installed package must still work after a move.
mv staging "moved prefix"

cp -r "$here/consumer" source
cp "$here"/../../examples/{world,hello,game}.cpp source
cmake -S source -B build -G Ninja -DCMAKE_CXX_COMPILER="$2" -DCMAKE_PREFIX_PATH="$scratch/moved prefix"
cmake --build build

[[ $(build/world) == ok ]]
commands=$(ninja -C build -t commands world)
[[ $commands == *-ffp-contract=off* && $commands != *-lSDL* && $commands != *libSDL* ]]

for game in hello game; do
    [[ $("build/$game" --headless --monkey 1 --ticks 120 --hash) =~ tick\ 120\ hash\ [0-9a-f]{16}$ ]]
done
