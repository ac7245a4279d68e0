#!/usr/bin/env bash
source "$(dirname "$0")/embedding.sh"

# The repository holds the working tree, committed or not.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
copy_working_tree weft
git -C weft init --quiet --initial-branch main
git -C weft -c core.compression=0 add .
git -C weft -c user.name=Weft -c user.email=weft@weft.invalid commit --quiet --message "The working tree"

configure_game_with "include(FetchContent)
FetchContent_Declare(weft GIT_REPOSITORY file://$scratch/weft GIT_TAG main)
FetchContent_MakeAvailable(weft)"
rm -rf weft
share_objects "$game_build/_deps/weft-src" "$game_build/_deps/weft-build"
check_embedding_game
