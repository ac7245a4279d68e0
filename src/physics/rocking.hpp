#pragma once

#include "form.hpp"

namespace weft::detail::physics {

/// How far along its surface to put the push of a lone contact point, as a multiple of `perpendicular(normal)`.
///
/// A face that rocks on something round touches it at a point that runs along, but a step keeps the point that it began
/// with. That one is always behind, and pumps the rocking up without end. One a little ahead calms it.
[[nodiscard]] inline float lead_of_rocking(const Form& a, float spin_a, const Form& b, float spin_b, float dt) {
    if (a.radius == b.radius) return 0;
    const bool a_is_round = a.radius > b.radius;
    const Form& face = a_is_round ? b : a;
    if (face.kind == FormKind::Circle || face.is_terrain()) return 0;
    // Only the face's own turning counts, so that a ball rolls freely, and only as far as the other does not share it.
    const float own = a_is_round ? spin_b : spin_a;
    const float relative = a_is_round ? spin_b - spin_a : spin_a - spin_b;
    const float spin = math::clamp(relative, math::min(own, 0.0F), math::max(own, 0.0F));
    const Vec2 size = face.data != nullptr ? face.data->bounds.high - face.data->bounds.low : face.half * 2;
    const float most = math::max(size.x, size.y) / 4;
    return math::clamp((a_is_round ? a.radius : -b.radius) * spin * 0.75F * dt, -most, most);
}

} // namespace weft::detail::physics
