#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>

namespace weft {

struct LineOptions3 {
    Color color = colors::white;
    float width = 2;     ///< In screen units.
    bool on_top = false; ///< Whether it shows through what is nearer.
};

struct VoxelDrawOptions {
    int radius = 6;                                   ///< In chunks. Fog hides the edge.
    std::size_t upload_bytes = std::size_t{1} << 20U; ///< A frame.
    Color block_light = Color::from_hex(0xffb866);
    float darkness = 0.02F; ///< How bright it is where no light reaches.
    AssetId shader;         ///< As a `Material`'s, for every block.
    Vec4 parameters;
};

/// What to trade for speed.
struct Quality3 {
    float resolution = 1;    ///< The share of the window's pixels across that the 3D picture has.
    int shadow_cascades = 3; ///< From 0, for no shadows, to 4.
    int shadow_size = 2048;  ///< Of each, in texels.
    float shadow_distance = 100;
    int samples = 4; ///< For each pixel, to smooth edges.
    bool bloom = true;
    bool simple_shading = false; ///< No highlights, reflections, clouds or soft shadows.

    /// Suits a software renderer.
    [[nodiscard]] static constexpr Quality3 low() { return {0.5F, 0, 1024, 40, 1, false, true}; }
    [[nodiscard]] static constexpr Quality3 medium() { return {1, 2, 1024, 64, 1}; }
    [[nodiscard]] static constexpr Quality3 high() { return {}; }
};

} // namespace weft
