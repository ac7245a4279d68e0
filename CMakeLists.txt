cmake_minimum_required(VERSION 3.25)
project(weft VERSION 0.1.0 DESCRIPTION "A game engine in which the game is a value" LANGUAGES CXX)

option(WEFT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_BUILD_PROGRAMS "Build the games, examples, tools and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_WARNINGS_AS_ERRORS "Fail the build on a warning in the engine or its programs" OFF)

include(cmake/Targets.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_library(weft INTERFACE)
add_library(weft::weft ALIAS weft)

# Lowest floor first.
foreach(module core ecs assets save sim scene platform gpu draw ui app)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
        add_subdirectory(src/${module})
        target_link_libraries(weft INTERFACE weft::${module})
    endif()
endforeach()

if(WEFT_BUILD_PROGRAMS)
    foreach(folder games examples tools bench)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
            add_subdirectory(${folder})
        endif()
    endforeach()
endif()

if(WEFT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
