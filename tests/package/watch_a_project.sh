#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

watcher=
finish() {
    [[ -z $watcher ]] || { kill "$watcher" && wait "$watcher"; } || true
    cat "$scratch/log" || true
    rm -rf "$scratch"
}
trap finish EXIT

await() {
    until grep -q "$1" log; do
        kill -0 "$watcher"
        ((SECONDS < 500))
        sleep 0.05
    done
}

install_weft
cp -r "$here/watched" "my game"
cmake -S "my game" -B "my game/build" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
[[ $(ninja -C "my game/build" -t commands all) != *watch/* ]]
cmake --build "my game/build" --target counter_watch

mkdir temporary
touch log
TMPDIR=$scratch/temporary "my game/build/watch/counter/counter" --headless 2>log &
watcher=$!
await 'the greeting has 5 bytes'
await 'count 3$'

sed -i 's/step = 1;/step = nonsense;/' "my game/rules.cpp"
await '^rules.cpp:1:.*error: .*nonsense'

# Only a count that goes on from 3 ends at 303.
sed -i 's/step = nonsense;/step = 100;/' "my game/rules.cpp"
await 'count 303$'

kill "$watcher"
wait "$watcher"
watcher=
[[ -z $(ls -A temporary) ]]
