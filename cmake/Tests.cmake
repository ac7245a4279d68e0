# How Weft's test suites are declared.

include(GoogleTest)

# What every suite is compiled with.
add_library(weft_test_options INTERFACE)
target_include_directories(weft_test_options INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(weft_test_options INTERFACE weft::core GTest::gmock_main)
# Test bodies take far longer to optimise than to run.
target_compile_options(weft_test_options INTERFACE -O0)

# GoogleTest's headers are parsed once for all suites.
set(test_headers gmock/gmock.h gtest/gtest.h algorithm array filesystem fstream span thread)
weft_clang_headers(weft_suite_headers FLAGS -O0 -fPIE -DGTEST_HAS_PTHREAD=1 HEADERS ${test_headers})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(weft_test_options INTERFACE -fpch-preprocess)
    file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
    add_executable(weft_test_headers ${PROJECT_BINARY_DIR}/test_headers.cpp)
    set_target_properties(weft_test_headers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(weft_test_headers PRIVATE weft_test_options)
    list(TRANSFORM test_headers REPLACE ".+" "<\\0>")
    target_precompile_headers(weft_test_headers PRIVATE ${test_headers})
endif()

# The suites that run under ThreadSanitizer. The tsan test preset names the same labels, and `determinism`.
add_custom_target(weft_threaded_tests)

# weft_test(NAME LINKS library... [LABEL label]) makes tests/bin/NAME_tests from the sources in this folder.
# The label defaults to NAME. Give `window` to tests that open one: the sanitizer runs leave those out.
function(weft_test name)
    cmake_parse_arguments(ARG "" "LABEL" "LINKS" ${ARGN})
    if(NOT ARG_LABEL)
        set(ARG_LABEL ${name})
    endif()
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${name}_tests PRIVATE ${ARG_LINKS} weft_test_options)
    target_compile_options(${name}_tests PRIVATE ${weft_suite_headers})
    weft_keep_libraries_loaded(${name}_tests)
    if(TARGET weft_test_headers)
        target_precompile_headers(${name}_tests REUSE_FROM weft_test_headers)
    endif()
    if(ARG_LABEL MATCHES "^(core|ecs|assets|voxel_threads)$")
        add_dependencies(weft_threaded_tests ${name}_tests)
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${ARG_LABEL} TIMEOUT 300)
endfunction()
