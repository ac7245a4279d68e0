weft_test(voxel_terrain LINKS weft::voxel)
