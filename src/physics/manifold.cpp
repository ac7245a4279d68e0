#include "manifold.hpp"

#include "hull.hpp"
#include "manifold_rules.hpp"

// A face contact is found by clipping the face of one form to the sides of the other's reference face, as in Erin
// Catto's "Contact Manifolds" (GDC 2007). Circles and sharp boxes, which most worlds are made of, have paths of their
// own.

namespace weft::detail::physics {
namespace {

/// Below this a squared length has too few digits to give a direction.
constexpr float least_square = 1e-30F;

Manifold one_point(Vec2 normal, Vec2 point, float gap) {
    return {normal, {point, {}}, {gap, 0}, 1};
}

/// Of two clipped points, keeps those within the margin, and only one if they coincide.
Manifold face_points(Vec2 normal, std::array<Vec2, 2> points, std::array<float, 2> gaps, float width, float margin) {
    const Manifold both{normal, points, gaps, 2};
    if (math::max(gaps[0], gaps[1]) <= margin && width > 0) return both;
    const std::size_t deepest = both.deepest();
    return gaps[deepest] <= margin ? one_point(normal, points[deepest], gaps[deepest]) : Manifold{};
}

Manifold collide_circles(const Form& first, const Form& second, float margin) {
    const Vec2 offset = second.pose.position - first.pose.position;
    const float square = length_squared(offset);
    const float apart = math::sqrt(square);
    const float gap = apart - (first.radius + second.radius);
    if (!(gap <= margin)) return {};
    const Vec2 normal = square > least_square ? offset / apart : fallback_normal;
    // From the smaller, whose surface is known more finely.
    const Vec2 point = first.radius <= second.radius ? first.pose.position + normal * (first.radius + gap / 2)
                                                     : second.pose.position - normal * (second.radius + gap / 2);
    return one_point(normal, point, gap);
}

float with_sign_of(float size, float sign) {
    return __builtin_copysignf(size, sign);
}

/// `box` is a box or a capsule. `side` is 1 if it is the first form, and -1 if the circle is.
Manifold collide_box_and_circle(const Form& box, const Form& circle, float side, float margin) {
    const Vec2 center = box.pose.to_local(circle.pose.position);
    const Vec2 beyond{math::abs(center.x) - box.half.x, math::abs(center.y) - box.half.y};
    float apart = math::max(beyond.x, beyond.y);
    Vec2 outward = beyond.x > beyond.y ? Vec2{1, 0} : Vec2{0, 1};
    if (math::min(beyond.x, beyond.y) > 0 && length_squared(beyond) > least_square) {
        apart = length(beyond);
        outward = beyond / apart;
    }
    const float gap = apart - (box.radius + circle.radius);
    if (!(gap <= margin)) return {};
    const Vec2 normal = turned({with_sign_of(outward.x, center.x), with_sign_of(outward.y, center.y)}, box.pose.turn);
    return one_point(normal * side, circle.pose.position - normal * (circle.radius + gap / 2), gap);
}

/// Whether two sharp hulls would clear each other if one moved a little across `normal`.
bool only_graze(const Hull& first, const Hull& second, Vec2d normal, float margin) {
    if (first.count <= 2 && second.count <= 2) return false;
    const Extent one = first.along(perpendicular(normal));
    const Extent other = second.along(perpendicular(normal));
    double limit = widen(margin * graze_of_margin);
    if (first.count > 2) limit = math::min(limit, one.width() * widen(graze_of_width));
    if (second.count > 2) limit = math::min(limit, other.width() * widen(graze_of_width));
    return one.overlap(other) < limit;
}

/// What is left of one hull's face between the sides of another's.
struct Clipped {
    Vec2d normal{};                ///< Of the reference face.
    std::array<Vec2d, 2> points{}; ///< On that face, in order along it.
    std::array<double, 2> gaps{};
    double width = -1; ///< Below zero if nothing is left.
};

Clipped clip(const Hull& reference, std::size_t face, const Hull& incident) {
    const Vec2d normal = reference.normals[face];
    const Vec2d tangent = perpendicular(normal);
    const Vec2d start = reference.corners[face];
    const auto on_face = [&](Vec2d point) { return Vec2d{dot(point - start, tangent), dot(point - start, normal)}; };

    // The two faces run opposite ways.
    const std::size_t facing = incident.face_against(normal);
    const Vec2d from = on_face(incident.corners[incident.after(facing)]);
    const Vec2d to = on_face(incident.corners[facing]);
    const double low = math::max(from.x, 0.0);
    const double high = math::min(to.x, on_face(reference.corners[reference.after(face)]).x);
    if (high < low) return {};
    const double slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
    return {normal,
            {start + tangent * low, start + tangent * high},
            {from.y + (low - from.x) * slope, to.y + (high - to.x) * slope},
            high - low};
}

} // namespace

Manifold collide_hulls(const Form& first, const Form& second, float margin) {
    const Vec2d origin = widen(first.pose.position);
    const Hull one(first, first.pose.position);
    const Hull other(second, first.pose.position);
    const double radii = widen(first.radius) + widen(second.radius);
    const double reach = radii + widen(margin);
    const BestFace of_first = best_face(one, other);
    if (of_first.gap > reach) return {};
    const BestFace of_second = best_face(other, one);
    if (of_second.gap > reach) return {};
    const Separation way = separation(one, other, of_first, of_second);
    if (!(way.gap <= reach)) return {};

    const bool second_is_best = of_second.gap > of_first.gap;
    if (one.count > 1 && other.count > 1) {
        const Vec2d best_normal = second_is_best ? other.normals[of_second.index] : one.normals[of_first.index];
        if (radii == 0 && margin > 0 && only_graze(one, other, best_normal, margin)) return {};

        const double tolerance = widen(margin * face_tie);
        for (const bool flipped : {false, true}) {
            if ((flipped ? of_second : of_first).gap < math::max(of_first.gap, of_second.gap) - tolerance) continue;
            const Clipped face = flipped ? clip(other, of_second.index, one) : clip(one, of_first.index, other);
            // The face will do unless the forms are really nearest at corners that were clipped away.
            const double error = math::abs(math::min(face.gaps[0], face.gaps[1]) - way.gap);
            if (face.width < 0 || error > math::max(tolerance, 1e-6 * math::abs(way.gap))) continue;

            std::array<Vec2, 2> points;
            std::array<float, 2> gaps{};
            const double radius = widen((flipped ? second : first).radius);
            for (std::size_t i = 0; i < 2; ++i) {
                const double gap = face.gaps[i] - radii;
                points[flipped ? 1 - i : i] = narrow(origin + face.points[i] + face.normal * (radius + gap / 2));
                gaps[flipped ? 1 - i : i] = narrow(gap);
            }
            return face_points(narrow(flipped ? -face.normal : face.normal), points, gaps, narrow(face.width), margin);
        }
    }
    const double gap = way.gap - radii;
    return one_point(narrow(way.normal), narrow(origin + way.point + way.normal * (widen(first.radius) + gap / 2)),
                     narrow(gap));
}

Manifold collide(const Form& first, const Form& second, float margin) {
    if (are_sharp_boxes(first, second)) return collide_boxes(first, second, margin);
    if (second.kind == FormKind::Circle) {
        if (first.kind == FormKind::Circle) return collide_circles(first, second, margin);
        if (first.kind != FormKind::Polygon) return collide_box_and_circle(first, second, 1, margin);
    } else if (first.kind == FormKind::Circle && second.kind != FormKind::Polygon) {
        return collide_box_and_circle(second, first, -1, margin);
    }
    return collide_hulls(first, second, margin);
}

} // namespace weft::detail::physics
