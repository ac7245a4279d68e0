pkg_check_modules(weft_highway REQUIRED IMPORTED_TARGET libhwy)
weft_module(voxel USES core ecs assets save sim scene OWNS PkgConfig::weft_highway)
# Highway includes each of these again for each instruction set.
set_source_files_properties(mesh/border_masks.cpp mesh/cell_masks.cpp mesh/face_masks.cpp mesh/quad_writer.cpp
    mesh/rectangles.cpp mesh/shades.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/mesh)
