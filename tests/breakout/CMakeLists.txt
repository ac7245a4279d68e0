if(NOT TARGET breakout)
    return()
endif()

set(breakout_folder ${PROJECT_SOURCE_DIR}/examples/breakout)
weft_test(breakout LINKS breakout_code)
add_dependencies(breakout_tests breakout)
target_compile_definitions(breakout_tests PRIVATE
    BREAKOUT_PROGRAM="$<TARGET_FILE:breakout>" BREAKOUT_ASSETS="${breakout_folder}/assets")

add_executable(breakout_play_test ${breakout_folder}/tests/play_test.cpp)
set_target_properties(breakout_play_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(breakout_play_test PRIVATE breakout_code)
target_compile_options(breakout_play_test PRIVATE -O0)
weft_keep_libraries_loaded(breakout_play_test)
add_test(NAME Breakout.TheTutorialsOwnTestPasses COMMAND breakout_play_test)
set_tests_properties(Breakout.TheTutorialsOwnTestPasses PROPERTIES LABELS breakout TIMEOUT 60)
