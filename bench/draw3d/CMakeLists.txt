weft_program(bench_draw3d SOURCES main.cpp LINKS weft_bench_harness weft::draw3d)
target_include_directories(bench_draw3d PRIVATE ${PROJECT_SOURCE_DIR}/tests)
