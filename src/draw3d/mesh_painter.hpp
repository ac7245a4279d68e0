#pragma once

#include "model_cache.hpp"
#include "shader_library.hpp"

#include <weft/core/function_ref.hpp>

namespace weft::detail::draw3d {

/// Draws a canvas's meshes, as few instanced calls.
class MeshPainter {
public:
    MeshPainter(const gpu::Device& device, const Assets& assets, ShaderLibrary& shaders)
        : device_(device), shaders_(&shaders), models_(device, assets), textures_(device, assets), buffer_(device) {}

    /// Sorts the meshes for the passes of one view, and counts those that it shows. `light_at` is asked about the
    /// middle of each of those.
    void gather(const Canvas3& canvas, const Viewpoint& view, bool wait, FunctionRef<LocalLight(DVec3)> light_at,
                RenderStats3& stats);
    void draw(const Pass& pass);
    void end_picture();

private:
    /// All that the meshes of one draw call must share.
    struct Look {
        std::uintptr_t part = 0; ///< Its address.
        AssetId texture;
        ImageFilter filter = ImageFilter::Linear;
        Variant variant;
        bool double_sided = false;
        bool mirrored = false;

        friend auto operator<=>(const Look&, const Look&) = default;
    };

    struct Batch {
        Look look;
        const LoadedPart* part = nullptr;
        bool closed = false;
        std::array<const gpu::Texture*, 4> maps{}; ///< In the order of the recipe's samplers.
    };

    /// One part of one mesh.
    struct Item {
        Box bounds;
        std::uint32_t batch = 0;
        std::uint32_t instance = 0;
        float distance = 0;
        bool shown = false;
        bool casts_shadow = false;
    };

    struct Run {
        std::uint32_t batch = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// Returns whether the view shows any of it.
    bool add(const MeshCall& call, LoadedModel& model, const Viewpoint& view, FunctionRef<LocalLight(DVec3)> light_at);
    [[nodiscard]] std::uint32_t batch_for(const Look& look, LoadedModel& model, const LoadedPart& part);
    [[nodiscard]] Batch make_batch(const Look& look, LoadedModel& model, const LoadedPart& part);
    void draw_run(const Pass& pass, const Run& run);

    gpu::Device device_;
    ShaderLibrary* shaders_;
    ModelCache models_;
    TextureCache textures_;
    gpu::Buffer buffer_;
    bool wait_ = false;
    bool simple_shading_ = false;

    std::vector<Batch> batches_;
    std::vector<std::uint32_t> batches_by_look_;
    std::vector<MeshInstance> instances_;
    std::vector<Item> solid_;       ///< By batch, and then from near to far.
    std::vector<Item> transparent_; ///< From far to near.
    std::vector<MeshInstance> staged_;
    std::vector<Run> runs_;
};

} // namespace weft::detail::draw3d
