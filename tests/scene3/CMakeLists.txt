weft_test(scene3 LINKS weft::app)
add_subdirectory(window)
