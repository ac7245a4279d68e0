weft_test(scene LINKS weft::scene)
