weft_test(gpu LINKS weft::gpu)
