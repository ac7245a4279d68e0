#pragma once

#include <weft/core/rect.hpp>
#include <weft/draw/renderer.hpp>
#include <weft/gpu.hpp>

#include <cstdint>
#include <cstring>
#include <vector>

namespace weft::detail {

/// How a quad is filled, and what the four numbers that go with it mean.
enum class Fill : std::uint8_t {
    Image,  ///< None.
    Region, ///< The least and greatest texel to sample.
    Box,    ///< Half its width and height, its corner radius and its outline, in pixels.
    Glyph,  ///< The distance that 255 stands for, and the pen's radius, in pixels.
};

/// A `Fill` in the low two bits, and above them the index of its numbers.
enum class Style : std::uint32_t { Image = 0 };

/// A parallelogram in pixels of the viewport.
struct Corners {
    Vec2 origin;
    Vec2 across;
    Vec2 down;
};

/// Collects a frame's quads, and draws them with one call for each run that shares a texture.
class QuadBatch {
public:
    QuadBatch(const gpu::Device& device, gpu::Shader shader);
    [[nodiscard]] static Result<gpu::Shader> compile_shader(const gpu::Device& device);

    /// No more than `most_quads` may follow, since they go straight to the GPU's memory.
    void begin(gpu::Region viewport, std::size_t most_quads);

    /// False too if any coordinate is NaN.
    [[nodiscard]] bool in_view(const Corners& quad) const {
        const Vec2 offset = quad.origin * 2 + quad.across + quad.down - view_size_;
        return math::abs(offset.x) < view_size_.x + math::abs(quad.across.x) + math::abs(quad.down.x) &&
               math::abs(offset.y) < view_size_.y + math::abs(quad.across.y) + math::abs(quad.down.y);
    }

    [[nodiscard]] Style add_style(Fill fill, Vec4 numbers);

    /// `source` is in texels, or for a box, which has no texture, in pixels from its centre.
    void add(const gpu::Texture* texture, const Corners& quad, Rect source, Color color, Style style) {
        if (texture != runs_.back().texture && texture != nullptr) switch_to(texture);
        std::byte* next = &vertices_[count_++ * quad_bytes];
        const auto put = [&](Vec2 position, Vec2 at) {
            const Vertex vertex{position, at, color, style};
            std::memcpy(next, &vertex, sizeof vertex);
            next += sizeof vertex;
        };
        put(quad.origin, source.position);
        put(quad.origin + quad.across, {source.right(), source.top()});
        put(quad.origin + quad.across + quad.down, source.bottom_right());
        put(quad.origin + quad.down, {source.left(), source.bottom()});
    }

    RenderStats draw(const gpu::Target* target);

private:
    struct Vertex {
        Vec2 position;
        Vec2 source;
        Color color;
        Style style = Style::Image;
    };

    static constexpr std::size_t quad_bytes = 4 * sizeof(Vertex);

    struct Run {
        const gpu::Texture* texture = nullptr;
        std::size_t first = 0;
    };

    [[nodiscard]] static gpu::Mesh make_mesh(const gpu::Device& device);
    void switch_to(const gpu::Texture* texture);
    void upload_indices();
    void upload_styles();

    gpu::Device device_;
    gpu::Shader shader_;
    gpu::Mesh mesh_;
    gpu::Texture style_table_;
    gpu::Region viewport_;
    Vec2 view_size_;
    std::span<std::byte> vertices_;
    std::size_t count_ = 0;
    std::vector<Vec4> styles_;
    std::vector<Run> runs_;
};

} // namespace weft::detail
