pkg_check_modules(weft_openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(weft_sndfile REQUIRED IMPORTED_TARGET sndfile)
weft_module(audio USES core ecs assets sim scene OWNS PkgConfig::weft_openal PkgConfig::weft_sndfile ${CMAKE_DL_LIBS})
