weft_test(models LINKS weft::draw3d)
