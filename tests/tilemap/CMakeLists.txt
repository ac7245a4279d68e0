weft_test(tilemap LINKS weft::tilemap weft::physics)
