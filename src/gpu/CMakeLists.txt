pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
weft_module(gpu USES core platform OWNS PkgConfig::epoxy)
