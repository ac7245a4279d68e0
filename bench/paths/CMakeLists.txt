weft_program(bench_paths SOURCES main.cpp plain_a_star.cpp LINKS weft_bench_harness moving_ai)
