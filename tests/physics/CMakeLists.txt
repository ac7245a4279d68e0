weft_test(physics LINKS weft::physics weft::save physics_scenes)
