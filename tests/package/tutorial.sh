#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

# The steps of docs/tutorial.md, with only what an installation has.
install_weft
finished=$prefix/share/doc/weft/examples/breakout
"$prefix/bin/weft" new breakout >/dev/null
cd breakout
rm -r src/rules.cpp src/view.cpp assets
cp -r "$finished/assets" .
cp "$finished"/src/{main.cpp,game.hpp,court.cpp} src
cp "$finished/tests/play_test.cpp" tests
sed -i 's|STATIC src/rules.cpp src/view.cpp|STATIC src/court.cpp|' CMakeLists.txt
sed -i '/^    add_court(app);/! s|^    add_[a-z]*(app);|// &|' src/game.hpp

# Unoptimised, since it is the steps that are tested.
cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None
cmake --build build --target breakout
[[ $(build/breakout --headless --monkey 1 --ticks 60 --hash) == "tick 60 hash "* ]]

cp "$finished"/src/* src
sed -i "s|STATIC src/court.cpp|STATIC $(find src -name '*.cpp' ! -name main.cpp | sort | xargs)|" CMakeLists.txt
cmake --build build
ctest --test-dir build --output-on-failure | tee tested
grep -q ' 0 tests failed out of 2$' tested
