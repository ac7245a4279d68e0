find_library(tinygltf_library tinygltf REQUIRED)
weft_module(draw3d USES core ecs assets save scene voxel platform gpu OWNS ${tinygltf_library})
