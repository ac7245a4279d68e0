weft_test(draw3d LINKS weft::draw3d)
