cmake_minimum_required(VERSION 3.25)
project(my_game LANGUAGES CXX)

# Without a build type nothing is optimised. Configure with -DCMAKE_BUILD_TYPE=Debug for a debugger.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(weft 0.1 REQUIRED)

# All but main is a library, so that tests can play the game too.
add_library(my_game_code STATIC src/rules.cpp src/view.cpp)
target_include_directories(my_game_code PUBLIC src)
target_link_libraries(my_game_code PUBLIC weft::weft)

add_executable(my_game src/main.cpp)
target_link_libraries(my_game PRIVATE my_game_code)
# Puts the assets beside the program, and adds the targets my_game_watch and my_game_pack.
weft_game(my_game ASSETS assets)

enable_testing()
add_executable(my_game_test tests/play_test.cpp)
target_link_libraries(my_game_test PRIVATE my_game_code)
# Assets are also looked for in the working folder.
add_test(NAME a_round_can_be_played_and_lost COMMAND my_game_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/assets)
add_test(NAME random_play_is_deterministic COMMAND my_game --headless --monkey 1 --ticks 1800 --check-determinism)
