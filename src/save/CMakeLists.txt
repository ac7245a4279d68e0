pkg_check_modules(weft_zstd REQUIRED IMPORTED_TARGET libzstd)
find_package(nlohmann_json 3.11 REQUIRED)
weft_module(save USES core ecs assets OWNS PkgConfig::weft_zstd nlohmann_json::nlohmann_json)
