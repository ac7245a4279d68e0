#include <weft/scene/outline.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

/// Beyond this, the corners of a curve are nearer to a line than floats can tell.
constexpr int most_curve_segments = 4096;

/// Goes clockwise on screen round `core`, with a quarter of an ellipse at each corner.
std::vector<Vec2> path_round(Rect core, Vec2 radii, int segments) {
    const int steps = std::clamp(segments, 4, most_curve_segments) / 4;
    const auto sine = [&](int step) {
        return step == steps ? 1 : math::sin(math::pi / 2 * static_cast<float>(step) / static_cast<float>(steps));
    };
    const std::array centers{core.bottom_right(), Vec2{core.left(), core.bottom()}, core.position,
                             Vec2{core.right(), core.top()}};
    std::vector<Vec2> points;
    Vec2 axis{1, 0};
    for (const Vec2 center : centers) {
        for (int step = 0; step <= steps; ++step) {
            const Vec2 point = center + (axis * sine(steps - step) + perpendicular(axis) * sine(step)) * radii;
            if (points.empty() || point != points.back()) points.push_back(point);
        }
        axis = perpendicular(axis);
    }
    if (points.size() > 1 && points.back() == points.front()) points.pop_back();
    return points;
}

} // namespace

std::vector<Vec2> Figure::path(int segments) const {
    const Vec2 size{math::abs(box.size.x), math::abs(box.size.y)};
    const Rect upright{box.position + Vec2{std::min(box.size.x, 0.0F), std::min(box.size.y, 0.0F)}, size};
    switch (kind) {
    case Kind::Point: return {box.position};
    case Kind::Rectangle:
        return {upright.position,
                {upright.right(), upright.top()},
                upright.bottom_right(),
                {upright.left(), upright.bottom()}};
    case Kind::Ellipse: return path_round({upright.center(), {}}, size / 2, segments);
    case Kind::Capsule: {
        const float radius = std::min(size.x, size.y) / 2;
        return path_round(upright.grown(-radius), {radius, radius}, segments);
    }
    case Kind::Polygon:
    case Kind::Polyline: break;
    }
    return points;
}

} // namespace weft
