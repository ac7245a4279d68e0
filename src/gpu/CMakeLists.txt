pkg_check_modules(weft_epoxy REQUIRED IMPORTED_TARGET epoxy)
weft_module(gpu USES core assets platform OWNS PkgConfig::weft_epoxy)
