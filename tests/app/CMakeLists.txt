weft_test(app LINKS weft::app)
