pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
weft_test(audio LINKS weft::app PkgConfig::sndfile)
