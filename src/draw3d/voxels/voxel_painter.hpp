#pragma once

#include "../shader_library.hpp"
#include "chunk_meshes.hpp"
#include "edge_fog.hpp"
#include "land_light.hpp"
#include "tile_array.hpp"

#include <weft/gpu/mesh.hpp>

namespace weft::detail::draw3d {

/// Draws a canvas's blocks, and keeps those around its first view meshed and on the GPU.
class VoxelPainter {
public:
    VoxelPainter(const gpu::Device& device, const Assets& assets, ShaderLibrary& shaders, JobPool& jobs);

    /// Once a picture, before its views.
    void update(const Canvas3& canvas, bool wait, RenderStats3& stats);
    /// The canvas's fog, brought in to hide the edge of the land from a view.
    [[nodiscard]] std::optional<Fog> fog_for(const CameraView3& view, const std::optional<Fog>& fog) const;
    /// Sorts the chunks for the passes of one view, and counts those that it shows.
    void gather(const Viewpoint& view, RenderStats3& stats);
    void draw(const Pass& pass);

    [[nodiscard]] LocalLight light_at(DVec3 place) const;
    /// For `FrameUniforms::air_light`.
    [[nodiscard]] float air_light_at(DVec3 eye) const;

private:
    struct Land {
        Land(const gpu::Device& device, JobPool& jobs) : stream(jobs), meshes(device) {}

        voxel::MeshStream stream;
        ChunkMeshes meshes;
        EdgeFog fog;
        bool reported_unknown_block = false;
    };

    /// A chunk, as one view finds it.
    struct Placed {
        const StoredChunk* chunk = nullptr;
        Vec3 corner; ///< From the eye's cell.
        Box bounds;  ///< From the eye.
        float distance = 0;
        bool shown = false;
    };

    [[nodiscard]] float altitude_of(DVec3 eye) const;
    void draw_layer(const Pass& pass, BlockLayer layer);
    [[nodiscard]] gpu::Shader& prepare(const Pass& pass, BlockLayer layer);
    /// A bit for each of the layer's groups that the pass can see.
    [[nodiscard]] unsigned groups_seen(const Pass& pass, BlockLayer layer, const Placed& placed) const;

    gpu::Device device_;
    ShaderLibrary* shaders_;
    JobPool* jobs_;
    TileArray tiles_;
    gpu::Mesh no_attributes_;
    std::optional<Land> land_;
    std::uint64_t pictures_without_ = 0;

    // Of the picture being drawn, and then of its view.
    bool wanted_ = false;
    VoxelDrawOptions options_;
    LandLight light_;
    Vec3 eye_cell_; ///< Wrapped.
    Vec3 eye_within_;
    std::vector<Placed> placed_; ///< From near to far.
};

} // namespace weft::detail::draw3d
