#include "frame_uniforms.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail::draw3d {
namespace {

constexpr double world_period = 8192;
constexpr double seconds_period = 14400;
constexpr double noise_period = 256;
constexpr float brightest_light = 1e9F;

/// The nearest to zero of the values that differ from `value` by whole periods.
float wrapped(double value, double period) {
    return static_cast<float>(value - math::round(value / period) * period);
}

void set_sun(FrameUniforms& frame, const SunCall& sun, const Sky& sky) {
    const Vec3 color = linear(sun.light.color);
    const float peak = std::max({color.x, color.y, color.z, 1e-4F});
    const Vec3 tint = color / peak;
    const float strength = std::min(peak * sun.light.intensity, 2.0F);
    frame.to_sun = -sun.direction;
    frame.sun_light = color * std::min(sun.light.intensity, brightest_light);
    frame.sun_size = limited(sky.sun_size, 0, 1);
    frame.moon = (1 - math::smoothstep(0.6F, 1, strength)) * math::smoothstep(0, 0.1F, tint.z - tint.x);
    // The ground passes on some of the sun's light.
    frame.ambient_below += frame.ambient_below * frame.sun_light * std::max(frame.to_sun.y, 0.0F);
    if (frame.sun_size == 0) return;

    // A black sky has no air to scatter light.
    const float air = std::min(1.6F * math::sqrt(luminance(frame.horizon)), 1.0F);
    frame.dusk = (1 - math::smoothstep(0.03F, 0.36F, math::abs(frame.to_sun.y))) * (1 - frame.moon) * air;
    // Golden, since an orange that is brighter than white is tone mapped to pink.
    const Vec3 low_tint = lerp(tint, Vec3{1, 0.62F, 0.14F}, 0.85F * frame.dusk);
    frame.sun_disc = lerp(lerp(low_tint, Vec3{1, 1, 0.3F}, 0.6F * frame.dusk) * (6 + 5 * strength),
                          lerp(tint, Vec3{1, 1, 1}, 0.6F) * 1.05F, frame.moon);
    frame.sun_halo = lerp(low_tint * air * (0.55F + 0.3F * strength), tint * 0.09F, frame.moon);
}

void set_sky(FrameUniforms& frame, const Sky& sky) {
    frame.zenith = linear(sky.zenith);
    frame.horizon = linear(sky.horizon);
    frame.ground = linear(sky.ground);
    frame.stars = limited(sky.stars, 0, 1);
    frame.clouds = limited(sky.clouds, 0, 1);

    // Light that has bounced is greyer than the sky, and without it shadows are too blue.
    const float ambient = limited(sky.ambient, 0, brightest_light);
    const Vec3 above = lerp(frame.horizon, frame.zenith, 0.45F);
    frame.ambient_above = lerp(above, Vec3{1, 1, 1} * luminance(above), 0.3F) * ambient;
    frame.ambient_below = frame.ground * ambient;
    // At the usual ambient of a half, a mirror shows the sky as it is.
    frame.reflection = std::min(2 * ambient, std::max(ambient, 1.0F));
}

LampUniforms lamp_uniforms(const LampCall& lamp, DVec3 eye) {
    const float range = math::clamp(lamp.light.range, 1e-6F, 1e12F);
    LampUniforms uniforms{.position = to_vec3(lamp.position - eye),
                          .inverse_range_squared = 1 / (range * range),
                          .light = linear(lamp.light.color) * std::min(lamp.light.intensity, brightest_light),
                          .axis = lamp.direction};
    if (lamp.direction == Vec3{}) return uniforms;
    const float angle = std::min(lamp.light.half_angle, math::pi);
    const float edge = math::cos(angle);
    uniforms.cone_scale = 1 / std::max(math::cos(angle * (1 - limited(lamp.light.softness, 0, 1))) - edge, 1e-4F);
    uniforms.cone_offset = -edge * uniforms.cone_scale;
    return uniforms;
}

} // namespace

FrameUniforms frame_uniforms(const Viewpoint& view, const Canvas3& canvas, const std::optional<Fog>& fog) {
    const double seconds = math::is_finite(canvas.seconds) ? canvas.seconds : 0;
    FrameUniforms frame;
    frame.eye = {wrapped(view.eye.x, world_period), wrapped(view.eye.y, world_period),
                 wrapped(view.eye.z, world_period)};
    frame.seconds = static_cast<float>(seconds - math::floor(seconds / seconds_period) * seconds_period);
    frame.forward = view.forward;
    frame.orthographic = view.orthographic() ? 1 : 0;
    frame.pixel_size = view.pixel_size();
    frame.cloud_drift = {wrapped(seconds * 0.021, noise_period), wrapped(seconds * 0.008, noise_period)};

    const Sky sky = canvas.calls().sky.value_or(Sky{});
    set_sky(frame, sky);
    if (const std::optional<SunCall>& sun = canvas.calls().sun) set_sun(frame, *sun, sky);
    if (fog) {
        frame.fog_color = with_w(linear(fog->color), share_of(fog->color.a));
        frame.fog_start = std::min(fog->start, fog->end - 1e-3F);
        frame.fog_rate = 1 / std::max(fog->end - frame.fog_start, 1e-3F);
        frame.ground_shown = 0;
    }
    return frame;
}

void LampChooser::choose(std::span<const LampCall> lamps, const Viewpoint& view, FrameUniforms& frame) {
    by_distance_.clear();
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const Vec3 position = to_vec3(lamps[index].position - view.eye);
        const float range = std::min(lamps[index].light.range, 1e12F);
        if (is_finite(position) && view.shows({position, {range, range, range}}))
            by_distance_.emplace_back(length_squared(position), index);
    }
    if (by_distance_.size() > most_lamps) {
        if (!std::exchange(warned_, true))
            log::warning(by_distance_.size(), " point and spot lights reach into a view, and the limit is ", most_lamps,
                         "; drawing the nearest. Give them shorter ranges");
        std::ranges::sort(by_distance_);
        by_distance_.resize(most_lamps);
    }
    for (std::size_t slot = 0; slot < by_distance_.size(); ++slot)
        frame.lamps[slot] = lamp_uniforms(lamps[by_distance_[slot].second], view.eye);
    frame.lamp_count = static_cast<std::int32_t>(by_distance_.size());
}

} // namespace weft::detail::draw3d
