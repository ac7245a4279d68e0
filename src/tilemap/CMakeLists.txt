pkg_check_modules(weft_pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(weft_zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(weft_zstd REQUIRED IMPORTED_TARGET libzstd)
weft_module(tilemap USES core ecs assets save sim scene
    OWNS PkgConfig::weft_pugixml PkgConfig::weft_zlib PkgConfig::weft_zstd)
