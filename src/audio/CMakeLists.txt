pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
weft_module(audio USES core ecs assets sim scene OWNS PkgConfig::openal PkgConfig::sndfile ${CMAKE_DL_LIBS})
