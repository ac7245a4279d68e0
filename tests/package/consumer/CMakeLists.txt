# A project as a user of the installed package would write it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(weft 0.1 QUIET COMPONENTS teleporter)
if(weft_FOUND)
    message(FATAL_ERROR "find_package(weft) accepted a module that does not exist")
endif()

find_package(weft 0.1 REQUIRED COMPONENTS ecs app)

add_executable(world world.cpp)
target_link_libraries(world PRIVATE weft::ecs)

foreach(game hello game)
    add_executable(${game} ${game}.cpp)
    target_link_libraries(${game} PRIVATE weft::weft)
endforeach()
