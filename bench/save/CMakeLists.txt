weft_program(bench_save SOURCES main.cpp LINKS weft_bench_harness weft::save)
