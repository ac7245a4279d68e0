#!/usr/bin/env bash
source "$(dirname "$0")/embedding.sh"

copy_working_tree weft
configure_game_with 'add_subdirectory(../weft weft)'
share_objects weft "$game_build/weft"
check_embedding_game

cmake --build "$game_build" --target pong_pack
check_pong "$game_build/pack/pong/pong"
grep -q '^xxhash.h' "$game_build/pack/pong/THIRD-PARTY-NOTICES.txt"
