# A project that reloads its code, as a user of the installed package would write it.
cmake_minimum_required(VERSION 3.25)
project(watched LANGUAGES CXX)

find_package(weft 0.1 REQUIRED)

add_executable(counter main.cpp)
weft_game(counter ASSETS assets)

add_library(rules STATIC rules.cpp)
target_link_libraries(counter PRIVATE rules weft::weft)
target_compile_definitions(counter PRIVATE GREETING="greeting.txt")
