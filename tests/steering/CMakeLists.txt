weft_test(steering LINKS weft::ai weft::physics weft::save)
