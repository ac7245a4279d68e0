#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

version=$("$build/bin/weft" --version | cut -d' ' -f2)
deb=$build/tests/package/packages/weft_${version}_$(dpkg --print-architecture).deb
dpkg-deb --extract "$deb" unpacked
dpkg-deb --control "$deb" control
(cd unpacked && md5sum --check --quiet ../control/md5sums)
mv unpacked/usr "$prefix"
rmdir unpacked

build_new_game
check_new_game games/pong/build
cmake games/pong/build -DCMAKE_EXE_LINKER_FLAGS=-Wl,--trace
cmake --build games/pong/build --target pong >built

# This machine, on which that worked, meets the dependencies as they are written.
depends=$(dpkg-deb --field "$deb" Depends)
printf 'Source: weft\n\nPackage: weft\nArchitecture: any\n' >source_control
dpkg-checkbuilddeps -I -d "$depends" source_control

# They name the package of each library that the game's link was given, and of each that the tool loads. The compiler
# brings its own.
{
    grep -oE '^/\S*/lib[^/ ]+\.(so|a)$' built | grep -v /libweft_ | xargs realpath --no-symlinks
    objdump -p "$prefix/bin/weft" | awk -v triplet="$(g++ -dumpmachine)" '$1 == "NEEDED" { print "*/" triplet "/" $2 }'
} | sed -E 's|^(/usr)?/lib/|*/lib/|' | sort -u | xargs dpkg-query --search | cut -d: -f1 | sort -u >needed
grep -qx libsdl2-dev needed
for package in $(grep -vxE 'libc6-dev|lib(gcc|stdc\+\+)-[0-9]+-dev' needed); do
    [[ ", $depends," == *", $package"[\ ,]* ]] || { echo "Depends lacks $package: $depends" && exit 1; }
done
