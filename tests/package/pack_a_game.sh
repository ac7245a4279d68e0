#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

install_weft
build_new_game

# A shared library of the game's own, a notice of its own, and an asset that is a link.
cd games/pong
echo 'int answer() { return 42; }' >answer.cpp
echo 'Keep this notice.' >font-licence.txt
ln -s ../font-licence.txt assets/linked.txt
sed -i 's/ASSETS assets)/ASSETS assets NOTICES font-licence.txt)/' CMakeLists.txt
cat >>CMakeLists.txt <<'END'
add_library(answer SHARED answer.cpp)
target_link_libraries(pong PRIVATE -Wl,--push-state,--no-as-needed answer -Wl,--pop-state)
END
mkdir -p build/pack/pong
touch build/pack/pong/stale
cmake build
cmake --build build --target pong_pack 2>&1 | tee "$scratch/packed"
cd "$scratch"
[[ $(<packed) != *Warning* ]]

mv games/pong/build/pack/pong "a player's folder"
rm -rf games "$prefix"
cd "a player's folder"
[[ $(LC_ALL=C ls) == $'THIRD-PARTY-NOTICES.txt\nassets\nlib\npong' && -z $(find . -type l) ]]
[[ $(<assets/linked.txt) == "Keep this notice." && -s assets/sounds/catch.ogg ]]
check_pong pong
[[ $(objdump -p pong | awk '/R(UN)?PATH/ { print $2 }') == '$ORIGIN/lib' ]]

# Each library in lib/ is the one that is loaded, those that only other libraries need included.
ldd "$PWD/pong" >../loaded
for library in lib/*; do grep -qF "player's folder/$library " ../loaded; done
for name in answer SDL2 openal sndfile FLAC harfbuzz; do compgen -G "lib/lib$name*" >/dev/null; done
for name in c.so stdc++ GL EGL drm X11; do [[ -z $(find lib -name "lib$name*") ]]; done

notices=$(<THIRD-PARTY-NOTICES.txt)
for library in lib/*; do [[ $library == lib/libanswer.so || $notices == *"${library#lib/}"* ]]; done
for file in /usr/share/{doc/{libxxhash-dev,nlohmann-json3-dev,libopenal1}/copyright,common-licenses/LGPL-2.1}; do
    [[ $notices == *"$(<"$file")"* ]]
done
[[ $notices == *"Keep this notice."* ]]
