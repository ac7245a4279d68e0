#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

version=$("$build/bin/weft" --version | cut -d' ' -f2)
mkdir unpacked
tar -C unpacked -xf "$build/tests/package/packages/weft-$version-linux-$(uname -m).tar.gz"
mv "unpacked/weft-$version-linux-$(uname -m)" "$prefix"
rmdir unpacked
grep -q '^libsdl2-dev ' "$prefix/share/doc/weft/dependencies.txt"

build_new_game
check_new_game games/pong/build
