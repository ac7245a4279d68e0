add_subdirectory(dungeon)
add_subdirectory(platformer)
add_subdirectory(shooter)
add_subdirectory(voxels)
