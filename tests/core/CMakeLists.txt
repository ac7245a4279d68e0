weft_test(core LINKS weft::core)
