weft_test(ecs LINKS weft::ecs)
