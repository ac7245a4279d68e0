pkg_check_modules(weft_sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(weft_png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(weft_jpeg REQUIRED IMPORTED_TARGET libjpeg)
weft_module(platform USES core assets sim OWNS PkgConfig::weft_sdl2 PkgConfig::weft_png PkgConfig::weft_jpeg)
