weft_test(voxel LINKS weft::voxel weft::net)
