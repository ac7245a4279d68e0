weft_test(voxel_drawing LINKS weft::draw3d)
