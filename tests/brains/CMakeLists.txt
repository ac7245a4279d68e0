weft_test(brains LINKS weft::ai)
