# Highway is here to run the mesher under each instruction set.
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
weft_test(voxel_mesh LINKS weft::voxel PkgConfig::highway)
