# How Weft's own libraries, programs and tests are declared.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

function(weft_strict_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
        -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough -Wformat=2
        # Option structs are given in part, by design.
        -Wno-missing-field-initializers
        $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# weft_module(NAME [USES module...] [OWNS library...]) makes weft::NAME from the sources in this folder.
function(weft_module name)
    cmake_parse_arguments(ARG "" "" "USES;OWNS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(weft_${name} STATIC ${sources})
    add_library(weft::${name} ALIAS weft_${name})
    set_target_properties(weft_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(weft_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_features(weft_${name} PUBLIC cxx_std_20)
    target_compile_options(weft_${name} PRIVATE -fno-semantic-interposition)
    list(TRANSFORM ARG_USES PREPEND weft::)
    target_link_libraries(weft_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_OWNS})
    weft_strict_warnings(weft_${name})
endfunction()

# weft_program(NAME SOURCES file... LINKS library... [ASSETS folder]) makes bin/NAME.
# The ASSETS folder appears beside the program as bin/assets/NAME, so the program finds it from any working
# directory. It is a link, so an edit to an asset needs no build.
function(weft_program name)
    cmake_parse_arguments(ARG "" "ASSETS" "SOURCES;LINKS" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_LINKS})
    weft_strict_warnings(${name})
    if(ARG_ASSETS)
        cmake_path(ABSOLUTE_PATH ARG_ASSETS NORMALIZE)
        file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets)
        file(CREATE_LINK ${ARG_ASSETS} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets/${name} SYMBOLIC)
    endif()
endfunction()

# weft_test(NAME LINKS library... [LABEL label]) makes tests/NAME_tests from the sources in this folder.
function(weft_test name)
    cmake_parse_arguments(ARG "" "LABEL" "LINKS" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    # Test bodies take far longer to optimise than to run.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE ${ARG_LINKS} GTest::gmock_main)
    if(NOT ARG_LABEL)
        set(ARG_LABEL ${name})
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${ARG_LABEL} TIMEOUT 300)
endfunction()
