#pragma once

#include <weft/core/vec.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace weft::gpu {

class Buffer;
class IndexBuffer;
class Target;
class Texture;

/// Pixels of a texture, a target or the window, from its top left.
struct Region {
    IVec2 position;
    IVec2 size;

    [[nodiscard]] constexpr bool empty() const { return size.x <= 0 || size.y <= 0; }
    friend constexpr bool operator==(const Region&, const Region&) = default;
};

/// The pixels that both hold.
[[nodiscard]] Region intersection(Region a, Region b);

/// What a vertex stage multiplies clip-space y by for its picture to be upright: 1 in the window, -1 in a target.
[[nodiscard]] constexpr float clip_up(const Target* target) {
    return target == nullptr ? 1.0F : -1.0F;
}

enum class Blend : std::uint8_t {
    Replace,
    Premultiplied,
    Multiply, ///< By a premultiplied colour. The target keeps its alpha.
    Add,      ///< The target keeps its alpha.
};

/// How a fragment's depth must compare with the target's for it to be drawn.
enum class DepthTest : std::uint8_t { Always, Less, LessOrEqual, Equal, GreaterOrEqual, Greater };

/// The defaults ignore depth. Anything else needs a target with a depth buffer, which the window lacks.
struct Depth {
    DepthTest test = DepthTest::Always;
    bool write = false;
    float bias = 0;       ///< Pushes triangles away, in the least steps that the buffer tells apart.
    float slope_bias = 0; ///< And by this many times their change of depth across a pixel.

    friend constexpr bool operator==(const Depth&, const Depth&) = default;
};

/// Which triangles are left out. A front runs anticlockwise in the picture as it is shown, so the same one is a front
/// in the window and in a target if the vertex stage uses `clip_up`.
enum class Cull : std::uint8_t { None, Back, Front };

enum class Topology : std::uint8_t { Triangles, Lines };

/// Everything that one draw depends on, so that no state passes from one to the next.
struct Draw {
    const Target* target = nullptr; ///< The window, if null.
    Region viewport;                ///< Where clip space lands. Nothing is drawn outside it.
    std::optional<Region> clip;     ///< Narrows that further.
    Blend blend = Blend::Premultiplied;
    Depth depth;
    Cull cull = Cull::None;
    bool alpha_to_coverage = false; ///< In a multisampled target, alpha decides how many samples are drawn.
    Topology topology = Topology::Triangles;
    std::span<const Texture* const> textures; ///< For the shader's samplers, in order.
    std::span<const Buffer* const> blocks;    ///< For the shader's uniform blocks, in order.

    const IndexBuffer* indices = nullptr; ///< In place of the mesh's own.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    /// With no `index_count`, these vertices are drawn in order.
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;

    const Buffer* instances = nullptr; ///< Feeds the mesh's instance attributes.
    std::uint32_t first_instance = 0;  ///< In that buffer. `gl_InstanceID` starts from 0 all the same.
    std::uint32_t instance_count = 1;
};

} // namespace weft::gpu
