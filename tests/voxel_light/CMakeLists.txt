weft_test(voxel_light LINKS weft::voxel)
