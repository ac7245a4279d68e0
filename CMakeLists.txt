cmake_minimum_required(VERSION 3.25)
project(weft VERSION 0.1.0 DESCRIPTION "A game engine in which the game is a value" LANGUAGES CXX)

include(CMakeDependentOption)
option(WEFT_SIMULATION_ONLY "Build only the libraries that need no window, GL or sound" OFF)
cmake_dependent_option(WEFT_BUILD_TESTS "Build the tests, if GoogleTest is installed"
    ${PROJECT_IS_TOP_LEVEL} "NOT WEFT_SIMULATION_ONLY" OFF)
cmake_dependent_option(WEFT_BUILD_PROGRAMS "Build the games, examples and tools"
    ${PROJECT_IS_TOP_LEVEL} "NOT WEFT_SIMULATION_ONLY" OFF)
cmake_dependent_option(WEFT_BUILD_BENCHMARKS "Build the benchmarks" ON WEFT_BUILD_PROGRAMS OFF)
cmake_dependent_option(WEFT_BUILD_DETERMINISM "Build the recorded scenes, without the other tests"
    OFF "NOT WEFT_BUILD_TESTS" OFF)
option(WEFT_WARNINGS_AS_ERRORS "Fail the build on a warning in the engine or its programs" OFF)
set(WEFT_SANITIZERS "" CACHE STRING "What to give to -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Ccache.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/ClangHeaders.cmake)
include(cmake/Targets.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Lowest floor first.
set(simulation_modules core ecs assets save sim scene physics tilemap)
set(modules ${simulation_modules})
if(NOT WEFT_SIMULATION_ONLY)
    list(APPEND modules platform audio gpu draw ui app)
endif()
foreach(module ${modules})
    add_subdirectory(src/${module})
endforeach()
include(cmake/Install.cmake)

if(WEFT_BUILD_PROGRAMS OR WEFT_BUILD_TESTS OR WEFT_BUILD_DETERMINISM)
    add_subdirectory(examples/physics)
endif()

if(WEFT_BUILD_PROGRAMS)
    foreach(folder games examples tools)
        add_subdirectory(${folder})
    endforeach()
endif()

if(WEFT_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()

if(WEFT_BUILD_TESTS)
    find_package(GTest CONFIG QUIET)
    if(TARGET GTest::gmock_main)
        enable_testing()
        include(cmake/Tests.cmake)
        add_subdirectory(tests)
        include(cmake/HeaderCheck.cmake)
    else()
        message(STATUS "GoogleTest and GoogleMock are not both installed, so the tests are left out")
    endif()
endif()

if(WEFT_BUILD_DETERMINISM)
    enable_testing()
    add_subdirectory(tests/determinism)
endif()
