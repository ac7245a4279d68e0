pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
weft_module(tilemap USES core ecs assets save sim scene OWNS PkgConfig::pugixml PkgConfig::zlib PkgConfig::zstd)
