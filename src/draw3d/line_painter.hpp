#pragma once

#include "pass.hpp"

#include <weft/gpu/mesh.hpp>
#include <weft/gpu/post_chain.hpp>

#include <vector>

namespace weft::detail::draw3d {

/// Draws lines over a finished picture, so that tone mapping leaves their colours alone.
class LinePainter {
public:
    explicit LinePainter(const gpu::Device& device);

    /// Uses the depths of `scene`, and spoils its colours. `scale` is its pixels to a screen unit.
    void draw(std::span<const LineCall> lines, const Viewpoint& view, float scale, const gpu::Target& scene,
              const gpu::PostChain::Output& output);

private:
    /// Its ends are in pixels of the scene, with the depths of clip space.
    struct Segment {
        Vec3 from;
        float width = 0;
        Vec3 to;
        Color color;
    };

    [[nodiscard]] static std::optional<Segment> project(const LineCall& line, const Viewpoint& view, float scale);
    void lay_over(const gpu::Target& scene, const Rect& inked, const gpu::PostChain::Output& output);

    gpu::Device device_;
    gpu::Mesh quad_;
    gpu::Mesh triangle_;
    gpu::Buffer buffer_;
    gpu::Shader stroke_;
    gpu::Shader overlay_;
    std::vector<Segment> segments_;
};

} // namespace weft::detail::draw3d
