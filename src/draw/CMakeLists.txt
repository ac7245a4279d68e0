pkg_check_modules(weft_text REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi)
pkg_check_modules(weft_highway REQUIRED IMPORTED_TARGET libhwy)
weft_module(draw USES core ecs assets scene physics ai platform gpu OWNS PkgConfig::weft_text PkgConfig::weft_highway)
# Highway includes this file again for each instruction set.
set_source_files_properties(particle_step.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
