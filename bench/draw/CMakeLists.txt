pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
weft_program(bench_draw
    SOURCES main.cpp allocations.cpp crowd.cpp particles.cpp sprites.cpp tiles.cpp with_sdl.cpp with_weft.cpp
    LINKS weft_bench_harness weft::draw PkgConfig::sdl2)
target_include_directories(bench_draw PRIVATE ${PROJECT_SOURCE_DIR}/tests)
