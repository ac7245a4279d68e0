weft_test(devtools_window LINKS weft::app LABEL window)
