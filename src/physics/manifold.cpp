#include "manifold.hpp"

#include "hull.hpp"

// A face contact is found by clipping the face of one form to the sides of the other's reference face, as in Erin
// Catto's "Contact Manifolds" (GDC 2007). Circles and sharp boxes, which most worlds are made of, have paths of their own.

namespace weft::detail::physics {
namespace {

// As parts of the margin.
constexpr float tie = 1.0F / 40;
constexpr float graze = 1.0F / 4;
/// A graze is also no more than this part of either form's width, or small ones would fall through seams.
constexpr float graze_of_width = 1.0F / 8;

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
    double limit = widen(margin * graze);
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

[[gnu::noinline]] Manifold collide_hulls(const Form& first, const Form& second, float margin) {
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

        const double tolerance = widen(margin * tie);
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

/// One number for each of the faces that may part two boxes: across the first's x and y, and then the second's.
using PerFace [[gnu::vector_size(16)]] = float;

/// `collide_hulls` worked out for two sharp boxes. It leaves to that what floats or a face cannot settle. Which face
/// wins is a toss-up in a settled stack, so it is chosen by index and not by a branch.
Manifold collide_boxes(const Form& first, const Form& second, float margin) {
    const Vec2 offset = second.pose.position - first.pose.position;
    const Vec2 one = first.pose.turn;
    const Vec2 other = second.pose.turn;
    const PerFace axis_x{one.x, -one.y, other.x, -other.y};
    const PerFace axis_y{one.y, one.x, other.y, other.x};
    const PerFace ahead = axis_x * offset.x + axis_y * offset.y;
    const PerFace halves{first.half.x, first.half.y, second.half.x, second.half.y};

    // A box is alike every quarter turn, so the angle between the two is taken to be at most an eighth.
    const Vec2 turn = turned_back(other, one);
    const bool aligned = math::abs(turn.x) >= math::abs(turn.y);
    const float cosine = math::max(math::abs(turn.x), math::abs(turn.y));
    const float slope = (aligned ? -turn.y : turn.x) / (aligned ? turn.x : turn.y);
    const PerFace facing = __builtin_shufflevector(halves, halves, 2, 3, 0, 1);
    const PerFace crossing = __builtin_shufflevector(halves, halves, 3, 2, 1, 0);
    const PerFace clearance = (ahead < 0 ? -ahead : ahead) - halves;
    const PerFace face_gaps = clearance - (facing * math::abs(turn.x) + crossing * math::abs(turn.y));

    const float first_gap = math::max(face_gaps[0], face_gaps[1]);
    const float second_gap = math::max(face_gaps[2], face_gaps[3]);
    const float best_gap = math::max(first_gap, second_gap);
    const float least_half = math::min(math::min(halves[0], halves[1]), math::min(halves[2], halves[3]));
    const float spread = math::abs(offset.x) + math::abs(offset.y);
    if (spread > 512 * least_half) [[unlikely]] return collide_hulls(first, second, margin);
    if (!(best_gap <= margin)) return {};

    const unsigned flipped = second_gap > first_gap + margin * tie ? 1 : 0;
    const unsigned upright = (face_gaps[0] > face_gaps[1] ? 0U : 1U) | (face_gaps[2] > face_gaps[3] ? 0U : 2U);
    const unsigned face = 2 * flipped + (upright >> flipped & 1U);
    const unsigned beside = face ^ 1U;
    const unsigned incident = face ^ (aligned ? 2U : 3U);
    const float grazing = math::min(margin * graze, 2 * least_half * graze_of_width);
    if (face_gaps[beside] > -grazing && margin > 0) return {};

    // From here, places are measured along the reference face from its middle.
    const Vec2 normal = Vec2{axis_x[face], axis_y[face]} * with_sign_of(1, ahead[face]);
    const float side = 1 - 2 * static_cast<float>(flipped);
    const float depth = halves[incident] * cosine;
    const float reach = halves[incident ^ 1U] * cosine;
    const float middle = side * cross(normal, offset) + depth * slope;
    const float low = math::max(middle - reach, -halves[beside]);
    const float high = math::min(middle + reach, halves[beside]);
    const float middle_gap = clearance[face] - depth;
    const std::array gaps{middle_gap + (low - middle) * slope, middle_gap + (high - middle) * slope};
    const float error = math::abs(math::min(gaps[0], gaps[1]) - best_gap);
    if (high < low || error > margin * tie + 1e-6F * spread) [[unlikely]] return collide_hulls(first, second, margin);

    const Vec2 center = std::array{&first, &second}[flipped]->pose.position;
    const auto point = [&](float along, float gap) {
        return center + (perpendicular(normal) * along + normal * (side * (halves[face] + gap / 2)));
    };
    return face_points(normal, {point(low, gaps[0]), point(high, gaps[1])}, gaps, high - low, margin);
}

} // namespace

Manifold collide(const Form& first, const Form& second, float margin) {
    if (first.kind == FormKind::Box && second.kind == FormKind::Box && first.radius + second.radius == 0)
        return collide_boxes(first, second, margin);
    if (second.kind == FormKind::Circle) {
        if (first.kind == FormKind::Circle) return collide_circles(first, second, margin);
        if (first.kind != FormKind::Polygon) return collide_box_and_circle(first, second, 1, margin);
    } else if (first.kind == FormKind::Circle && second.kind != FormKind::Polygon) {
        return collide_box_and_circle(second, first, -1, margin);
    }
    return collide_hulls(first, second, margin);
}

} // namespace weft::detail::physics
