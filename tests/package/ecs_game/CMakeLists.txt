# A game on the ECS alone, from the installed package or from the folder WEFT_SOURCE.
cmake_minimum_required(VERSION 3.25)
project(duel LANGUAGES CXX)

if(WEFT_SOURCE)
    set(WEFT_ECS_ONLY ON)
    add_subdirectory(${WEFT_SOURCE} weft)
else()
    find_package(weft 0.1 REQUIRED)
endif()

add_executable(duel main.cpp)
target_link_libraries(duel PRIVATE weft::ecs)
weft_game(duel)
