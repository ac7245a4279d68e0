weft_program(bench_save SOURCES main.cpp LINKS weft::save)
