weft_test(save LINKS weft::save)
target_compile_definitions(save_tests PRIVATE WEFT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# durability_test.cpp makes each of these fail in turn.
target_link_options(save_tests PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=rename)
