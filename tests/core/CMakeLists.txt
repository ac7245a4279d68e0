weft_test(core LINKS weft::core)
add_subdirectory(float_options)
