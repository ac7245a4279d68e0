pkg_check_modules(weft_highway REQUIRED IMPORTED_TARGET libhwy)
weft_module(physics USES core ecs sim scene OWNS PkgConfig::weft_highway)
# Highway includes a file again for each instruction set.
target_include_directories(weft_physics PRIVATE .)
# Otherwise each square root checks whether it should set errno. No result changes.
target_compile_options(weft_physics PRIVATE -fno-math-errno)
