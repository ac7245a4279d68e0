pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
weft_module(net USES core ecs assets save sim scene OWNS PkgConfig::enet PkgConfig::sodium PkgConfig::httplib)
