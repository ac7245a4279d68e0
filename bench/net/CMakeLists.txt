file(GLOB sources CONFIGURE_DEPENDS *.cpp)
weft_program(bench_net SOURCES ${sources} LINKS weft_bench_harness weft::net)
