weft_test(ui LINKS weft::ui)
