#pragma once

#include "painter.hpp"
#include "shader_cache.hpp"

#include <weft/draw/renderer.hpp>
#include <weft/gpu/post_chain.hpp>

namespace weft::detail {

/// The name of the target that `overlay` gives.
[[nodiscard]] AssetId overlay_name();

/// Makes a canvas's whole picture: first its targets, then its scene, its post-processing and its HUD.
class Compositor {
public:
    Compositor(const gpu::Device& device, Painter& painter, QuadBatch& batch, ImageCache& images, const Assets& assets);

    /// To the window, if `target` is null.
    void draw(const Canvas& canvas, const gpu::Target* target, Loading loading, const Underlay* underlay);
    /// These two give the name an image, even if a target had it.
    void set_image(AssetId id, const Image& image);
    void set_image(AssetId id, const Canvas& canvas);
    /// Only the targets that build on their last picture, if there are any, and what those may show.
    void advance(const Canvas& canvas);

private:
    /// What is known of the picture that a target has now.
    struct Drawn {
        std::weak_ptr<const AssetId> target;
        std::uint64_t edition = 0;
        std::uint64_t files = 0;
        std::optional<gpu::PostChain> chain;
    };

    [[nodiscard]] static bool keeps_any(const Canvas& canvas);
    void forget_dropped_targets();
    void draw_targets(const Canvas& parent, Loading loading);
    void compose(const Canvas& canvas, const gpu::Target* target, std::optional<gpu::PostChain>& chain,
                 const Underlay* underlay = nullptr);
    void draw_overlay(const Canvas& beneath, const gpu::Target* target);
    void run_post(const Canvas& canvas, gpu::PostChain& chain);

    gpu::Device device_;
    Painter* painter_;
    QuadBatch* batch_;
    ImageCache* images_;
    Assets assets_;
    ShaderCache shaders_;
    std::optional<gpu::PostChain> chain_;
    std::map<AssetId, Drawn> drawn_;
};

} // namespace weft::detail
