#include "sweep.hpp"

#include "hull.hpp"

// A straight sweep is a ray cast against the Minkowski difference of the two forms: a polygon with the faces of both,
// rounded by their radii and the skin. It is solved outright, with no iteration.

namespace weft::detail::physics {
namespace {

/// How far rounding to floats may have moved a hull along `axis`.
double rounding_of(const Hull& hull, Vec2 origin, Vec2d axis) {
    double largest = 0;
    for (std::size_t i = 0; i < hull.count; ++i)
        largest = math::max(largest, math::abs(hull.corners[i].x * axis.x) + math::abs(hull.corners[i].y * axis.y));
    return 0x1p-23 * (largest + math::abs(widen(origin.x) * axis.x) + math::abs(widen(origin.y) * axis.y));
}

/// The last of the planes round the difference that the motion crosses inwards.
struct Entry {
    double distance = 0;
    Vec2d normal{};
};

Entry last_entry(const Hull& target, const Hull& mover, Vec2d heading, double reach) {
    Entry last{-widen(math::infinity), -heading};
    const auto cross_plane = [&](Vec2d normal, double gap) {
        const double distance = (gap - reach) / -dot(normal, heading);
        if (distance > last.distance) last = {distance, normal};
    };
    constexpr double parallel = 1e-12;
    for (std::size_t i = 0; i < target.faces(); ++i) {
        const Vec2d normal = target.normals[i];
        if (dot(normal, heading) < -parallel)
            cross_plane(normal, mover.along(normal).low - dot(target.corners[i], normal));
    }
    for (std::size_t i = 0; i < mover.faces(); ++i) {
        const Vec2d normal = mover.normals[i];
        if (dot(normal, heading) > parallel)
            cross_plane(-normal, target.along(normal).low - dot(mover.corners[i], normal));
    }
    return last;
}

/// The middle of what the two hulls share of the target's side towards `normal`.
Vec2d touching_point(const Hull& target, const Hull& mover, Vec2d normal) {
    const Vec2d tangent = perpendicular(normal);
    const auto side_of = [&](const Hull& hull, Vec2d outward) {
        const std::size_t face = hull.face_against(-outward);
        const Vec2d from = hull.corners[face];
        const Vec2d to = hull.corners[hull.after(face)];
        const double rise = dot(to - from, outward);
        const double one = dot(from, tangent);
        const double other = dot(to, tangent);
        if (math::abs(rise) <= 1e-6 * math::abs(other - one))
            return Extent{math::min(one, other), math::max(one, other)};
        return rise > 0 ? Extent{other, other} : Extent{one, one};
    };
    const Extent one = side_of(target, normal);
    const Extent other = side_of(mover, -normal);
    return tangent * ((math::max(one.low, other.low) + math::min(one.high, other.high)) / 2) +
           normal * target.along(normal).high;
}

} // namespace

std::optional<Hit> sweep(const Form& target, const Form& mover, Vec2 motion, float skin) {
    const double travel = length(widen(motion));
    if (!(travel > 0)) return {};
    const Vec2d heading = widen(motion) / travel;
    const Vec2 origin = mover.pose.position;
    const Hull fixed(target, origin);
    Hull moving(mover, origin);
    const double reach = widen(target.radius) + widen(mover.radius) + widen(skin);

    // The line of the motion meets the target only if the two overlap across it. A ray along an edge counts, or it
    // could slip through the seam between two forms. Anything wider slides by, or it would catch on that seam.
    const Vec2d across = perpendicular(heading);
    const Extent lane = moving.along(across);
    const double overlap = fixed.along(across).overlap(lane) + reach;
    const double width = lane.width() + 2 * (widen(mover.radius) + widen(skin));
    const double rounding = rounding_of(fixed, origin, across);
    if (!(overlap >= (width > 8 * rounding ? rounding : -rounding))) return {};

    const Extent ahead = fixed.along(heading);
    const Extent behind = moving.along(heading);
    Entry entry = last_entry(fixed, moving, heading, reach);
    // No face need look against the motion, as with a circle or the end of a segment.
    const double head_on = ahead.low - behind.high - reach;
    const double rounding_ahead = rounding_of(fixed, origin, heading);
    if (head_on > entry.distance + 16 * (rounding + rounding_ahead)) entry = {head_on, -heading};
    if (!(entry.distance <= travel)) return {};
    if (entry.distance > ahead.high - behind.low + reach + 16 * (rounding + rounding_ahead)) return {};

    double distance = math::max(entry.distance, 0.0);
    Vec2d normal = entry.normal;
    moving.move(heading * distance);
    Vec2d point{};
    if (reach == 0 && entry.distance >= 0) {
        point = touching_point(fixed, moving, normal);
    } else {
        const Separation way = separation(fixed, moving);
        const double closing = -dot(way.normal, heading);
        const bool starts_within = distance == 0 && way.gap <= reach;
        if (closing <= (starts_within ? sliding_slope : 0)) return {};
        normal = way.normal;
        point = way.point;
        if (!starts_within && way.between_corners && reach > 0) {
            // It is within the planes but has yet to meet the arc between two of them.
            const double aside = way.gap * cross(way.normal, heading);
            const double onward = way.gap * closing - math::sqrt(math::max(reach * reach - aside * aside, 0.0));
            const Vec2d outward = way.normal * way.gap + heading * onward;
            if (length(outward) > 0) normal = outward / length(outward);
            distance = math::max(distance + onward, 0.0);
            if (distance > travel) return {};
        } else if (!way.between_corners && way.gap >= 0) {
            point = touching_point(fixed, moving, normal);
        }
        // One that slides along just outside the skin must not catch where rounding takes it in.
        const double sinking = -dot(normal, heading);
        if (sinking <= sliding_slope && sinking * travel < widen(skin) / 16) return {};
    }
    return Hit{narrow(distance / travel), narrow(widen(origin) + point + normal * widen(target.radius)),
               narrow(normal)};
}

} // namespace weft::detail::physics
