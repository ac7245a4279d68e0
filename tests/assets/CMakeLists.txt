weft_test(assets LINKS weft::assets)
