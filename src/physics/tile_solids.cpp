#include "tile_solids.hpp"

#include "face.hpp"

#include <weft/core/text.hpp>

namespace weft::detail::physics {
namespace {

/// Puts what all but touches the cell's border on it, so that it meets its neighbour exactly.
float snapped(float part) {
    if (math::abs(widen(part)) <= tile_tolerance) return 0;
    return math::abs(widen(part) - 1) <= tile_tolerance ? 1 : part;
}

double area_of(const std::vector<Vec2>& points) {
    double twice = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
        twice += cross(widen(points[i]), widen(points[(i + 1) % points.size()]));
    return math::abs(twice) / 2;
}

/// Leaves only the true corners, clockwise, or says what is wrong.
const char* tidy(std::vector<Vec2>& points) {
    for (Vec2& point : points) {
        point = {snapped(point.x), snapped(point.y)};
        if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
            return "has a point that is NaN or outside the cell; keep each between (0, 0) and (1, 1)";
    }
    if (area_of(points) <= tile_tolerance * tile_tolerance)
        return "has no area; give it at least 3 points that are not on one line, in order round its edge";
    Outline outline;
    Form form;
    if (!make_form(Polygon{points}, {}, nullptr, &outline, form).empty())
        return "is concave, crosses itself or has more than 64 corners; split it into convex polygons";
    points = std::move(outline.points);
    return nullptr;
}

/// The stretch of an edge that `polygon` hides, by holding it or by lying face to face with it.
Extent hidden_by(const std::vector<Vec2>& polygon, Vec2d from, Vec2d to) {
    Extent hidden{0, 1};
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Face side(widen(polygon[i]), widen(polygon[(i + 1) % polygon.size()]), {});
        const double start = dot(from - side.from, side.normal());
        const double end = dot(to - side.from, side.normal());
        if (math::max(math::abs(start), math::abs(end)) <= tile_tolerance) {
            if (dot(to - from, side.tangent) > 0) return {};
        } else if (start > 0 && end > 0) {
            return {};
        } else if (start > 0) {
            hidden.low = math::max(hidden.low, start / (start - end));
        } else if (end > 0) {
            hidden.high = math::min(hidden.high, start / (start - end));
        }
    }
    return hidden;
}

void find_edges(TileSolid& solid) {
    for (const std::vector<Vec2>& polygon : solid.polygons) {
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec2 from = polygon[i];
            const Vec2 to = polygon[(i + 1) % polygon.size()];
            const auto each_cover = [&](const auto& cover) {
                for (const std::vector<Vec2>& other : solid.polygons) {
                    if (&other == &polygon) continue;
                    const Extent hidden = hidden_by(other, widen(from), widen(to));
                    cover(hidden.low, hidden.high);
                }
            };
            each_bare_stretch(tile_tolerance / widen(distance(from, to)), each_cover, [&](double low, double high) {
                solid.edges.push_back({lerp(from, to, narrow(low)), lerp(from, to, narrow(high))});
            });
        }
    }
}

} // namespace

TileSolids::TileSolids(const TileGrid& grid) {
    grid.each_shape([&](std::uint32_t id, const TileShape& shape) {
        if (!problem.empty()) return;
        TileSolid solid{.id = id, .one_way = shape.one_way, .polygons = shape.polygons};
        for (std::vector<Vec2>& polygon : solid.polygons) {
            if (const char* fault = tidy(polygon)) {
                problem = concat("a polygon of its tile ", id, ' ', fault);
                return;
            }
            solid.full = solid.full || (!solid.one_way && area_of(polygon) == 1);
        }
        find_edges(solid);
        any_one_way = any_one_way || solid.one_way;
        by_id.push_back(std::move(solid));
    });
}

} // namespace weft::detail::physics
