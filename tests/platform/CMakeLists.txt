# SDL stands in for the devices: it can make virtual gamepads and post events.
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
weft_test(platform LINKS weft::platform PkgConfig::sdl2)
