weft_test(sim LINKS weft::sim)
target_compile_definitions(sim_tests PRIVATE WEFT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
