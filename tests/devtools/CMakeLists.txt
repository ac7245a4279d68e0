if(NOT WEFT_DEVTOOLS)
    return()
endif()

weft_test(devtools LINKS weft::app)
add_subdirectory(window)
