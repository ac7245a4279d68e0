if(NOT TARGET dungeon)
    return()
endif()

set(assets ${PROJECT_SOURCE_DIR}/games/dungeon/assets)
set(replay ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough.replay)

weft_test(dungeon LINKS dungeon_game)
add_dependencies(dungeon_tests dungeon)
target_compile_definitions(dungeon_tests PRIVATE
    DUNGEON_PROGRAM="$<TARGET_FILE:dungeon>" DUNGEON_ASSETS="${assets}" DUNGEON_REPLAY="${replay}"
    DUNGEON_TEST_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

# Building dungeon_replay has the bot play the game, and records that over the committed replay.
add_executable(dungeon_bot bot/main.cpp bot/tactics.cpp)
set_target_properties(dungeon_bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(dungeon_bot PRIVATE dungeon_game)
weft_strict_warnings(dungeon_bot)
add_custom_target(dungeon_replay COMMAND dungeon_bot ${assets} ${replay} USES_TERMINAL)

# Measures a server and its clients in the swarm.
add_executable(dungeon_load load/main.cpp)
set_target_properties(dungeon_load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(dungeon_load PRIVATE dungeon_game)
target_compile_definitions(dungeon_load PRIVATE DUNGEON_ASSETS="${assets}")
weft_strict_warnings(dungeon_load)
