weft_test(app LINKS weft::app weft::physics)
add_subdirectory(settings)
