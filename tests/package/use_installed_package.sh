#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

install_weft
cp -r "$here/consumer" source
cp "$checkout"/examples/{world,hello,game}.cpp source
cmake -S source -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build build

[[ $(build/world) == ok ]]
commands=$(ninja -C build -t commands world)
[[ $commands == *-ffp-contract=off* && $commands != *-lSDL* && $commands != *libSDL* ]]

for game in hello game; do
    [[ $("build/$game" --headless --monkey 1 --ticks 120 --hash) =~ tick\ 120\ hash\ [0-9a-f]{16}$ ]]
done
