#include "land_light.hpp"

#include <algorithm>

namespace weft::detail::draw3d {
namespace {

constexpr float full_block_light = 2.2F;
/// Cool, so that a flame seems the warmer.
constexpr Vec3 dark_tint{0.8F, 1, 1.45F};

} // namespace

LandLight::LandLight(const Calls& calls)
    : block_light_(linear(calls.voxel_options.block_light) * full_block_light),
      block_core_(Vec3{math::sqrt(block_light_.x), math::sqrt(block_light_.y), math::sqrt(block_light_.z)} * 0.5F),
      darkness_(dark_tint * limited(calls.voxel_options.darkness, 0, 1)) {
    const Sky sky = calls.sky.value_or(Sky{});
    outshone_ = 0.85F * limited(4 * luminance(linear(sky.horizon)) * sky.ambient, 0, 1);
    if (calls.sun)
        bounce_ = linear(calls.sun->light.color) *
                  limited(calls.sun->light.intensity * -calls.sun->direction.y, 0, 1e9F) * 0.15F;
}

LocalLight LandLight::at(DVec3 place, const voxel::MeshStream& stream) const {
    constexpr double reach = voxel::max_cell;
    if (!(math::abs(place.x) < reach && math::abs(place.y) < reach && math::abs(place.z) < reach)) return {};
    const DVec3 centred = place - DVec3{0.5, 0.5, 0.5};
    const IVec3 first = floor_to_int(centred);
    const Vec3 within = to_vec3(centred - to_dvec3(first));

    Vec2 levels;
    float total = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const IVec3 step{corner % 2, corner / 2 % 2, corner / 4};
        const std::optional<voxel::Light> light = stream.light_at(first + step);
        if (!light) return {};
        // Opaque cells hold no light, and would darken whatever stands against them.
        if (*light == voxel::Light{}) continue;
        const Vec3 nearness = Vec3{1, 1, 1} - absolute(within - to_vec3(step));
        const float weight = nearness.x * nearness.y * nearness.z;
        levels += to_vec2({light->sky, light->block}) * weight;
        total += weight;
    }
    levels = levels / (std::max(total, 1e-4F) * voxel::max_light);

    const float sky = levels.x * levels.x * (0.3F + 0.7F * levels.x);
    const float squared = levels.y * levels.y;
    const Vec3 torch = (block_light_ * (0.25F + 0.75F * squared) + block_core_ * (squared * squared)) * squared;
    return {.added = bounce_ * sky + darkness_ + torch * (1 - outshone_ * sky), .sky = sky};
}

void LandLight::send_to(gpu::Shader& shader) const {
    shader.set("weft_block_light", with_w(block_light_, outshone_));
    shader.set("weft_block_core", block_core_);
    shader.set("weft_darkness", darkness_);
}

} // namespace weft::detail::draw3d
