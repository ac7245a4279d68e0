weft_test(settings LINKS weft::app)
