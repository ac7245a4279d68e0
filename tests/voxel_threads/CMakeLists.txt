weft_test(voxel_threads LINKS weft::voxel)
