weft_test(app LINKS weft::app)
add_subdirectory(settings)
