#include "hull.hpp"

// The separating axis test. Of two convex hulls, the face with the greatest gap is the shortest way out if they
// overlap. If they do not, their nearest points lie on that face and on the face of the other that looks against it.

namespace weft::detail::physics {
namespace {

/// Points within `rounding` of each other give no direction, and take `normal`.
Separation between_points(Vec2d first, Vec2d second, Vec2d normal, double rounding) {
    const double gap = length(second - first);
    return {gap, gap > rounding ? (second - first) / gap : normal, first, true};
}

Separation reversed(const Separation& way) {
    return {way.gap, -way.normal, way.point + way.normal * way.gap, way.between_corners};
}

/// From a face to a point that is not behind it.
Separation from_face(const Hull& hull, std::size_t face, Vec2d point) {
    const Vec2d start = hull.corners[face];
    const Vec2d end = hull.corners[hull.after(face)];
    const Vec2d normal = hull.normals[face];
    const Vec2d edge = end - start;
    const double rounding = 1e-9 * cross(normal, edge);
    if (dot(point - start, edge) < 0) return between_points(start, point, normal, rounding);
    if (dot(point - end, edge) > 0) return between_points(end, point, normal, rounding);
    const double gap = dot(point - start, normal);
    return {math::abs(gap), normal, point - normal * gap, false};
}

Separation from_best_face(const Hull& hull, const Hull& other, const BestFace& best) {
    const Vec2d normal = hull.normals[best.index];
    const Vec2d start = hull.corners[best.index];
    const Vec2d end = hull.corners[hull.after(best.index)];
    if (other.count == 1 && best.gap >= 0) return from_face(hull, best.index, other.corners[0]);

    const std::size_t facing = other.face_against(normal);
    Vec2d nearer = other.corners[facing];
    Vec2d farther = other.corners[other.after(facing)];
    if (dot(farther - nearer, normal) < 0) std::swap(nearer, farther);

    const Vec2d tangent = perpendicular(normal);
    const Extent span{dot(start, tangent), dot(end, tangent)};
    const double place = dot(nearer, tangent);
    const double far_place = dot(farther, tangent);
    const double within = math::clamp(place, span.low, span.high);
    const bool past_end = span.overlap({math::min(place, far_place), math::max(place, far_place)}) < 0;
    // No face parts two segments of one line.
    const bool apart = best.gap > 0 || (past_end && hull.count == 2 && other.count <= 2);
    if (!apart || within == place) return {best.gap, normal, start + tangent * (within - span.low), false};

    // Rounding decides which of two parallel faces is the best, and which end of one the nearer, so try them all.
    Separation nearest = from_face(hull, best.index, nearer);
    for (const Separation& way : {from_face(hull, best.index, farther), reversed(from_face(other, facing, start)),
                                  reversed(from_face(other, facing, end))}) {
        if (way.gap < nearest.gap) nearest = way;
    }
    return nearest;
}

} // namespace

void Hull::place(const Form& form, Vec2d position, Vec2d turn) {
    if (form.kind == FormKind::Polygon) {
        const std::vector<Vec2>& points = form.data->points;
        count = points.size();
        for (std::size_t i = 0; i < count; ++i) {
            corners[i] = position + turned(widen(points[i]), turn);
            // The stored normal is too coarse to tell which of two touching corners is outside, but spares a root.
            const Vec2d outward = perpendicular(widen(points[i]) - widen(points[after(i)]));
            normals[i] = turned(outward / dot(outward, widen(form.data->normals[i])), turn);
        }
        return;
    }
    // The cosine and sine are floats, so they are a little off a unit. One step of Newton's method mends that.
    const Vec2d right = turn * (1.5 - dot(turn, turn) / 2);
    const Vec2d down = perpendicular(right);
    const Vec2d across = right * widen(form.half.x);
    const Vec2d upright = down * widen(form.half.y);
    count = 0;
    const auto add = [&](Vec2d corner, Vec2d normal) {
        corners[count] = position + corner;
        normals[count++] = normal;
    };
    if (form.half.x > 0) add(-across - upright, -down);
    if (form.half.y > 0) add(across - upright, right);
    if (form.half.x > 0) add(across + upright, down);
    if (form.half.y > 0) add(upright - across, -right);
    if (count == 0) add({}, widen(fallback_normal));
}

std::size_t Hull::face_against(Vec2d normal) const {
    std::size_t best = 0;
    for (std::size_t i = 1; i < count; ++i) {
        if (dot(normals[i], normal) < dot(normals[best], normal)) best = i;
    }
    return best;
}

BestFace best_face(const Hull& hull, const Hull& other) {
    BestFace best;
    for (std::size_t i = 0; i < hull.faces(); ++i) {
        const double gap = other.along(hull.normals[i]).low - dot(hull.corners[i], hull.normals[i]);
        if (gap > best.gap) best = {i, gap};
    }
    return best;
}

Separation separation(const Hull& first, const Hull& second, const BestFace& of_first, const BestFace& of_second) {
    if (first.count == 1 && second.count == 1)
        return between_points(first.corners[0], second.corners[0], widen(fallback_normal), 0);
    return of_second.gap > of_first.gap ? reversed(from_best_face(second, first, of_second))
                                        : from_best_face(first, second, of_first);
}

} // namespace weft::detail::physics
