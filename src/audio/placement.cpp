#include "placement.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr Vec3 ahead{0, 0, -1};
constexpr Placement unheard{0, ahead};
// OpenAL Soft gives one of two speakers all of a sound from this angle.
constexpr float widest_angle = math::pi / 3;

float gain_at(double distance, Falloff falloff) {
    const auto inner = static_cast<double>(falloff.inner);
    const auto outer = static_cast<double>(falloff.outer);
    if (distance <= inner) return 1;
    if (distance >= outer) return 0;
    return static_cast<float>(inner / distance * (1 - (distance - inner) / (outer - inner)));
}

Listener flat_listener(const Listeners& listeners) {
    if (listeners.chosen) return *listeners.chosen;
    if (!listeners.entity) return listeners.camera;
    // A top-down hero turns while the picture does not, and left must stay on the left of the screen.
    return {*listeners.entity, listeners.camera.rotation, listeners.camera.reach};
}

Placement place_in_2d(Vec2 position, const std::optional<Falloff>& falloff, const Listener& listener) {
    const Vec2 offset = rotate(position - listener.position, -listener.rotation);
    const float distance = length(offset);
    if (!std::isfinite(distance)) return unheard;
    const float angle = std::clamp(offset.x / listener.reach, -1.0F, 1.0F) * widest_angle;
    const Falloff whole_screen{1.25F * listener.reach, 4 * listener.reach};
    return {gain_at(static_cast<double>(distance), falloff.value_or(whole_screen)),
            Vec3{std::sin(angle), 0, -std::cos(angle)}};
}

Placement place_in_3d(DVec3 position, const std::optional<Falloff>& falloff, const Listener3& listener) {
    const DVec3 offset = position - listener.position;
    const double distance = length(offset);
    if (!std::isfinite(distance)) return unheard;
    const float gain = gain_at(distance, falloff.value_or(Falloff{2, 100}));
    if (distance < 1e-4) return {gain, ahead};

    const Vec3 towards{static_cast<float>(offset.x / distance), static_cast<float>(offset.y / distance),
                       static_cast<float>(offset.z / distance)};
    const Vec3 forward = normalize(listener.forward);
    const Vec3 right = normalize(cross(forward, listener.up));
    return {gain, Vec3{dot(towards, right), dot(towards, cross(right, forward)), -dot(towards, forward)}};
}

} // namespace

Placement place(const SoundPosition& position, const std::optional<Falloff>& falloff, const Listeners& listeners) {
    if (const auto* flat = std::get_if<Vec2>(&position)) return place_in_2d(*flat, falloff, flat_listener(listeners));
    if (const auto* deep = std::get_if<DVec3>(&position)) return place_in_3d(*deep, falloff, listeners.in_3d);
    return {};
}

} // namespace weft::detail
