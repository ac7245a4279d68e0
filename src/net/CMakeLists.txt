pkg_check_modules(weft_enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(weft_sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(weft_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
weft_module(net USES core ecs assets save sim scene
    OWNS PkgConfig::weft_enet PkgConfig::weft_sodium PkgConfig::weft_httplib)
