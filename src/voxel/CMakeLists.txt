pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
weft_module(voxel USES core ecs assets save sim scene OWNS PkgConfig::highway)
