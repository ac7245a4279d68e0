weft_program(bench_steering SOURCES main.cpp LINKS weft_bench_harness weft::ai)
