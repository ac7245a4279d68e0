#include "edge_fog.hpp"

#include <weft/voxel/chunk.hpp>

#include <algorithm>

namespace weft::detail::draw3d {
namespace {

constexpr float nearest_edge = 24;
constexpr float clear_share = 0.6F;
constexpr float opening_rate = 0.05F;

/// The least distance to a column beyond the radius from anywhere in the eye's own. Fog that went out to the true edge
/// would breathe as the eye walks.
float steady_distance(int radius) {
    float nearest = math::infinity;
    for (int x = 0, z = radius + 1; x <= radius; ++x) {
        while (z > 0 && x * x + (z - 1) * (z - 1) > radius * radius) --z;
        nearest = std::min(nearest, length(to_vec2({std::max(x - 1, 0), std::max(z - 1, 0)})));
    }
    return nearest * voxel::chunk_side;
}

} // namespace

void EdgeFog::follow(int radius, float ready_distance, bool jump) {
    const float wanted = std::max(std::min(steady_distance(radius), ready_distance), nearest_edge);
    const float opened = std::max(math::lerp(distance_, wanted, opening_rate) + opening_rate, nearest_edge);
    distance_ = jump ? wanted : std::min(opened, wanted);
}

Fog EdgeFog::applied_to(const std::optional<Fog>& fog, float altitude) const {
    const float end = length(Vec2{distance_, altitude});
    const float start = length(Vec2{distance_ * clear_share, altitude});
    if (!fog) return {start, end};
    return fog->end <= end ? *fog : Fog{std::min(fog->start, start), end, fog->color};
}

} // namespace weft::detail::draw3d
