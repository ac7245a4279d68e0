// Sliding a circle across a PathGrid. Doubles, measured from the grid's origin, keep a cell's edges exact.

#include <weft/ai/path_grid.hpp>

#include <algorithm>

namespace weft {
namespace {

struct GridPoint {
    double x = 0;
    double y = 0;
};

GridPoint widen(Vec2 point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

struct SweptCircle {
    GridPoint from;
    GridPoint way;
    double radius = 0;

    [[nodiscard]] GridPoint at(double part) const { return {from.x + way.x * part, from.y + way.y * part}; }

    [[nodiscard]] bool passes_near(GridPoint point) const {
        const double along = (point.x - from.x) * way.x + (point.y - from.y) * way.y;
        const GridPoint nearest = at(along > 0 ? std::min(along / (way.x * way.x + way.y * way.y), 1.0) : 0);
        return within_radius(point.x - nearest.x, point.y - nearest.y);
    }

    [[nodiscard]] bool within_radius(double x, double y) const { return x * x + y * y < radius * radius; }

    [[nodiscard]] bool hits(GridPoint low, GridPoint high) const {
        const GridPoint to = at(1);
        int on_the_left = 0;
        int on_the_right = 0;
        for (const GridPoint corner : {low, high, GridPoint{low.x, high.y}, GridPoint{high.x, low.y}}) {
            if (passes_near(corner)) return true;
            const double side = way.x * (corner.y - from.y) - way.y * (corner.x - from.x);
            on_the_left += side < 0 ? 1 : 0;
            on_the_right += side > 0 ? 1 : 0;
        }
        for (const GridPoint end : {from, to}) {
            if (within_radius(end.x - std::clamp(end.x, low.x, high.x), end.y - std::clamp(end.y, low.y, high.y)))
                return true;
        }
        return on_the_left < 4 && on_the_right < 4 && std::max(from.x, to.x) >= low.x &&
               std::min(from.x, to.x) <= high.x && std::max(from.y, to.y) >= low.y && std::min(from.y, to.y) <= high.y;
    }
};

} // namespace

bool PathGrid::is_clear(Vec2 from, Vec2 to, float radius) const {
    if (is_blocked(cell_at(from)) || is_blocked(cell_at(to))) return false;
    const GridPoint cell = widen(cell_size);
    const GridPoint corner = widen(origin);
    const GridPoint start{widen(from).x - corner.x, widen(from).y - corner.y};
    const GridPoint end{widen(to).x - corner.x, widen(to).y - corner.y};
    const SweptCircle slide{start, {end.x - start.x, end.y - start.y}, radius > 0 ? static_cast<double>(radius) : 0};

    const IVec2 extent = size();
    const double top = std::min(start.y, end.y) - slide.radius;
    const double bottom = std::max(start.y, end.y) + slide.radius;
    if (!(top >= 0 && bottom <= extent.y * cell.y && std::min(start.x, end.x) >= slide.radius &&
          std::max(start.x, end.x) + slide.radius <= extent.x * cell.x))
        return false;

    // The ranges of cells are a little generous, to take in those that are only touched.
    constexpr double slack = 1e-6;
    const auto first_of = [](double place) { return std::max(math::floor_to_int(place - slack), 0); };
    const auto last_of = [](double place, int count) { return std::min(math::floor_to_int(place + slack), count - 1); };
    const int last_row = last_of(bottom / cell.y, extent.y);
    for (int y = first_of(top / cell.y); y <= last_row; ++y) {
        const auto x_where = [&](double height, double if_level) {
            return slide.at(slide.way.y == 0 ? if_level : std::clamp((height - start.y) / slide.way.y, 0.0, 1.0)).x;
        };
        const double enters = x_where(y * cell.y - slide.radius, 0);
        const double leaves = x_where((y + 1) * cell.y + slide.radius, 1);
        const std::span<const std::uint8_t> costs = row(y);
        const int last = last_of((std::max(enters, leaves) + slide.radius) / cell.x, extent.x);
        for (int x = first_of((std::min(enters, leaves) - slide.radius) / cell.x); x <= last; ++x) {
            const auto column = static_cast<std::size_t>(x);
            if (column < costs.size() && costs[column] != blocked) continue;
            if (slide.hits({x * cell.x, y * cell.y}, {(x + 1) * cell.x, (y + 1) * cell.y})) return false;
        }
    }
    return true;
}

} // namespace weft
