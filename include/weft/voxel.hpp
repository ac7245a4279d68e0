#pragma once

// Worlds of blocks: terrain, edits, rays and boxes, light and meshes.

#include <weft/voxel/block.hpp>
#include <weft/voxel/block_types.hpp>
#include <weft/voxel/chunk.hpp>
#include <weft/voxel/light.hpp>
#include <weft/voxel/mesh_stream.hpp>
#include <weft/voxel/mesher.hpp>
#include <weft/voxel/noise.hpp>
#include <weft/voxel/queries.hpp>
#include <weft/voxel/terrain.hpp>
#include <weft/voxel/voxels.hpp>
