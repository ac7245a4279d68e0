if(NOT TARGET platformer)
    return()
endif()

set(assets ${PROJECT_SOURCE_DIR}/games/platformer/assets)
set(replay ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough.replay)

weft_test(platformer LINKS platformer_game)
add_dependencies(platformer_tests platformer)
target_compile_definitions(platformer_tests PRIVATE
    PLATFORMER_PROGRAM="$<TARGET_FILE:platformer>" PLATFORMER_ASSETS="${assets}" PLATFORMER_REPLAY="${replay}")

# Building platformer_replay has the bot play the game, and records that over the committed replay.
add_executable(platformer_bot bot/distances.cpp bot/main.cpp bot/search.cpp)
set_target_properties(platformer_bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(platformer_bot PRIVATE platformer_game)
weft_strict_warnings(platformer_bot)
add_custom_target(platformer_replay COMMAND platformer_bot ${assets} ${replay} USES_TERMINAL)
