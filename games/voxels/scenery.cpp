// Draws the land, under the sky and the light of the hour.

#include "day.hpp"
#include "view.hpp"

#include <algorithm>

namespace voxels {
namespace {

/// The sky when the sun is so high, as the sine of its angle. Below the horizon, the light is the moon's.
struct Lighting {
    float sun_height = 0;
    Color zenith;
    Color horizon;
    Color light;
    float intensity = 0;
    float ambient = 0;
};

constexpr Lighting lighting(float sun_height, std::uint32_t zenith, std::uint32_t horizon, std::uint32_t light,
                            float intensity, float ambient) {
    return {sun_height, Color::from_hex(zenith), Color::from_hex(horizon), Color::from_hex(light), intensity, ambient};
}

constexpr float moonrise = -0.05F;

constexpr std::array lightings{
    lighting(-1.00F, 0x0a1230, 0x1c2a52, 0x9db8ff, 0.16F, 1.6F),
    lighting(-0.28F, 0x0a1230, 0x1c2a52, 0x9db8ff, 0.16F, 1.6F),
    lighting(-0.13F, 0x18204e, 0x5c4270, 0x9db8ff, 0.08F, 1.1F),
    lighting(moonrise, 0x2a3872, 0xc9685a, 0xff6a30, 0.0F, 0.95F),
    lighting(0.04F, 0x40599e, 0xffa060, 0xff8c42, 1.1F, 0.8F),
    lighting(0.20F, 0x4478c8, 0xf2d2ac, 0xffd29a, 1.4F, 0.75F),
    lighting(0.45F, 0x3a7be0, 0xb8d8f5, 0xfff2dc, 1.4F, 0.75F),
    lighting(1.00F, 0x3a7be0, 0xb8d8f5, 0xfff6e6, 1.3F, 0.75F),
};

Lighting lighting_at(float sun_height) {
    const auto* next =
        std::ranges::lower_bound(lightings.begin() + 1, lightings.end() - 1, sun_height, {}, &Lighting::sun_height);
    const Lighting& last = *(next - 1);
    const float share = math::inverse_lerp(last.sun_height, next->sun_height, sun_height);
    return {sun_height,
            weft::lerp(last.zenith, next->zenith, share),
            weft::lerp(last.horizon, next->horizon, share),
            weft::lerp(last.light, next->light, share),
            math::lerp(last.intensity, next->intensity, share),
            math::lerp(last.ambient, next->ambient, share)};
}

void draw_scenery(const Voxels& land, const Day& day, const Viewer& viewer, const Detail& detail, Canvas3& canvas,
                  Canvas& screen) {
    const Vec3 sun = day.towards_sun();
    const Lighting now = lighting_at(sun.y);
    const bool moonlit = sun.y < moonrise;
    const float night = math::smoothstep(0.1F, -0.25F, sun.y);

    canvas.light(weft::SunLight{.color = now.light, .intensity = now.intensity}, moonlit ? sun : -sun);
    canvas.sky({.zenith = now.zenith,
                .horizon = now.horizon,
                .ground = now.horizon * Color::from_hex(0x8c8c78),
                .ambient = now.ambient,
                .sun_size = moonlit ? 0.028F : 0.04F,
                .stars = math::smoothstep(-0.03F, -0.22F, sun.y),
                .clouds = math::lerp(0.42F, 0.25F, night)});

    const auto reach = static_cast<float>(detail.radius * voxel::chunk_side);
    if (viewer.under_water) {
        canvas.fog({.start = 0, .end = 28, .color = weft::lerp(Color::from_hex(0x1f6f9c), {3, 12, 28}, night)});
        screen.rect({{}, screen.size()}, {.color = {16, 84, 140, 56}, .space = weft::Space::Screen});
    } else {
        canvas.fog({.start = 0.7F * reach, .end = reach});
    }
    canvas.voxels(land, {.radius = detail.radius,
                         .block_light = Color::from_hex(0xffc98f),
                         .darkness = 0.03F,
                         .shader = "blocks.glsl",
                         .parameters = {day.hour(), night, viewer.under_water ? 1.0F : 0.0F, 0}});
}

} // namespace

void add_scenery(weft::App& app) {
    app.add_system<draw_scenery>(Phase::Draw);
}

} // namespace voxels
