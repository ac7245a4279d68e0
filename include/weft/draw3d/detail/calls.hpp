#pragma once

// What a `Canvas3` records for the renderer.

#include <weft/draw3d/draw_options3.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/scene/lights.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/voxel/voxels.hpp>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace weft::detail::draw3d {

struct MeshCall {
    Mesh mesh;
    Transform3 place;
    Material material;
};

struct SunCall {
    SunLight light;
    Vec3 direction; ///< Of length 1.
};

/// A point light, or a spot light if it has a direction.
struct LampCall {
    SpotLight light;
    DVec3 position;
    Vec3 direction; ///< Of length 1, or zero.
};

struct LineCall {
    DVec3 from;
    DVec3 to;
    LineOptions3 options;
};

struct Calls {
    std::vector<MeshCall> meshes;
    std::vector<LampCall> lamps;
    std::vector<LineCall> lines;
    std::optional<SunCall> sun;
    std::optional<Sky> sky;
    std::optional<Fog> fog;
    std::optional<voxel::Voxels> voxels;
    VoxelDrawOptions voxel_options;
    std::map<AssetId, std::shared_ptr<const Model>> models;
};

} // namespace weft::detail::draw3d
