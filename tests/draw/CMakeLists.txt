weft_test(draw LINKS weft::draw)
