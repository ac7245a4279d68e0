#pragma once

#include "pass.hpp"

#include <array>
#include <vector>

namespace weft::detail::draw3d {

inline constexpr std::size_t most_lamps = 64;
inline constexpr int most_cascades = 4;

struct LampUniforms {
    Vec3 position;
    float inverse_range_squared = 0;
    Vec3 light;
    float cone_scale = 0; ///< A lamp shines where the cosine from its axis, times this, plus the offset, is above 0.
    Vec3 axis;
    float cone_offset = 1;
};

/// What every shader knows of a view. It mirrors the std140 block in glsl.cpp, field for field.
struct FrameUniforms {
    Vec3 eye; ///< Wrapped, so that floats can hold it.
    float seconds = 0;
    Vec3 forward;
    float orthographic = 0;
    Vec3 to_sun{0, 1, 0};
    float sun_size = 0;
    Vec3 sun_light;
    float moon = 0; ///< How much the sun looks like one.
    Vec3 sun_disc;
    float dusk = 0;
    Vec3 sun_halo;
    float pixel_size = 0;
    Vec3 zenith;
    float stars = 0;
    Vec3 horizon;
    float clouds = 0;
    Vec3 ground;
    float ground_shown = 1;
    Vec3 ambient_above;
    float reflection = 0;
    Vec3 ambient_below;
    std::int32_t lamp_count = 0;
    Vec4 fog_color;
    float fog_start = 0;
    float fog_rate = 0;
    Vec2 cloud_drift;

    Mat4 to_shadow;                             ///< To the sun's axes: across its map, down it, and along its rays.
    std::array<Vec4, most_cascades> cascades{}; ///< The centre of each on those axes, and its radius.
    std::array<float, most_cascades> cascade_ends{};
    float cascade_count = 0;
    float shadow_size = 1;
    float air_light = 1; ///< How much the sky lights the fog around the eye, which in a cave is not at all.
    float padding = 0;

    std::array<LampUniforms, most_lamps> lamps{};
};

static_assert(sizeof(FrameUniforms) == 16 * (23 + 3 * most_lamps));

/// Those of a view, with no lamps or shadows yet.
[[nodiscard]] FrameUniforms frame_uniforms(const Viewpoint& view, const Canvas3& canvas, const std::optional<Fog>& fog);

/// Gives a view the nearest of the lamps that can light anything in it.
class LampChooser {
public:
    void choose(std::span<const LampCall> lamps, const Viewpoint& view, FrameUniforms& frame);

private:
    std::vector<std::pair<float, std::size_t>> by_distance_;
    bool warned_ = false;
};

} // namespace weft::detail::draw3d
