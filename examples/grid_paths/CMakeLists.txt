# The tests and the benchmark read the same files.
add_library(moving_ai STATIC EXCLUDE_FROM_ALL moving_ai.cpp)
target_include_directories(moving_ai PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(moving_ai PUBLIC weft::ai)
weft_strict_warnings(moving_ai)

if(WEFT_BUILD_PROGRAMS)
    weft_program(example_grid_paths SOURCES main.cpp LINKS moving_ai)
endif()
