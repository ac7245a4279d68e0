weft_test(scene3_window LINKS weft::app LABEL window)
