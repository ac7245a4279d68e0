pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET libjpeg)
weft_module(platform USES core assets sim OWNS PkgConfig::sdl2 PkgConfig::png PkgConfig::jpeg)
