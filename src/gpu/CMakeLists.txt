pkg_check_modules(weft_epoxy REQUIRED IMPORTED_TARGET epoxy)
weft_module(gpu USES core platform OWNS PkgConfig::weft_epoxy)
