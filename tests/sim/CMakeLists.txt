weft_test(sim LINKS weft::sim)
