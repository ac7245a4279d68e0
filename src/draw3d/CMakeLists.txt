find_library(WEFT_TINYGLTF_LIBRARY tinygltf REQUIRED)
weft_module(draw3d USES core ecs assets save scene voxel platform gpu OWNS ${WEFT_TINYGLTF_LIBRARY})
