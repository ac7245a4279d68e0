weft_program(bench_voxels SOURCES hills.cpp main.cpp meshing.cpp plain_mesher.cpp snapshots.cpp streaming.cpp
    LINKS weft_bench_harness weft::voxel ASSETS ${PROJECT_SOURCE_DIR}/games/voxels/assets)
