#include "grid_cache.hpp"
#include "waypoints.hpp"

#include <weft/ai/grid_search.hpp>

namespace weft {
namespace {

/// The highest number from `good` up to `end` that a search by doubling and halving finds to work. `good` is not tried.
std::size_t furthest_that_works(std::size_t good, std::size_t end, FunctionRef<bool(std::size_t)> works) {
    for (std::size_t stride = 1; good + 1 < end; stride *= 2) {
        const std::size_t tried = good + std::min(stride, (end - good) / 2);
        (works(tried) ? good : end) = tried;
    }
    return good;
}

class Smoother {
public:
    Smoother(const PathGrid& grid, float radius)
        : grid_(grid), radius_(radius), uniform_(detail::GridCache::Lease(grid).index().uniform()) {}

    /// From each point, goes straight to the furthest that it can. If `between` is set, that may lie between two
    /// points.
    [[nodiscard]] std::vector<Vec2> pull(const std::vector<Vec2>& points, bool between) const {
        std::vector<double> cost_to(points.size());
        for (std::size_t at = 1; at < points.size(); ++at)
            cost_to[at] = cost_to[at - 1] + cost_along(points[at - 1], points[at]);

        std::vector<Vec2> pulled{points.front()};
        for (std::size_t next = 1; next < points.size();) {
            const Vec2 anchor = pulled.back();
            const double behind = cost_to[next] - cost_along(anchor, points[next]);
            const auto sees = [&](std::size_t at) { return is_shortcut(anchor, points[at], cost_to[at] - behind); };
            const std::size_t last = points.size() - 1;
            const std::size_t reached = next == 1 && sees(last) ? last : furthest_that_works(next, last + 1, sees);
            const bool goes_on = between && reached < last;
            pulled.push_back(goes_on ? slide(anchor, points[reached], points[reached + 1], cost_to[reached] - behind)
                                     : points[reached]);
            next = reached + 1;
        }
        return pulled;
    }

private:
    /// The furthest point from `from` towards `to`, in steps of about a cell, that `anchor` has a shortcut to.
    [[nodiscard]] Vec2 slide(Vec2 anchor, Vec2 from, Vec2 to, double cost_to_from) const {
        const int steps =
            std::clamp(math::round_to_int(length((to - from) / grid_.cell_size)), 1, 2 * PathGrid::max_side);
        const auto point = [&](std::size_t step) {
            return lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
        };
        const Vec2 found = point(furthest_that_works(0, static_cast<std::size_t>(steps), [&](std::size_t step) {
            return is_shortcut(anchor, point(step), cost_to_from + cost_along(from, point(step)));
        }));
        // Rounding may have moved it off the line, and so the rest of the line onto a corner.
        return found == from || grid_.is_clear(found, to, radius_) ? found : from;
    }

    [[nodiscard]] bool is_shortcut(Vec2 from, Vec2 to, double cost_now) const {
        constexpr double rounding = 1 + 1e-6;
        return grid_.is_clear(from, to, radius_) && (uniform_ || cost_along(from, to) <= cost_now * rounding);
    }

    /// The length in each cell times that cell's cost. It counts in cells, as a search does.
    [[nodiscard]] double cost_along(Vec2 from, Vec2 to) const {
        IVec2 cell = grid_.cell_at(from);
        const IVec2 last = grid_.cell_at(to);
        if (uniform_ || !grid_.contains(cell) || !grid_.contains(last)) return 0;
        const Vec2 start = (from - grid_.origin) / grid_.cell_size;
        const Vec2 way = (to - grid_.origin) / grid_.cell_size - start;
        // At what part of the way the line leaves a column or a row.
        const auto leaves = [](int at, int end, float begins, float goes) {
            if (at == end) return 1.0;
            return std::min(((at < end ? at + 1 : at) - static_cast<double>(begins)) / static_cast<double>(goes), 1.0);
        };
        double sum = 0;
        double gone = 0;
        while (cell != last) {
            const double column_ends = leaves(cell.x, last.x, start.x, way.x);
            const double row_ends = leaves(cell.y, last.y, start.y, way.y);
            const double part = std::min(column_ends, row_ends);
            sum += (part - gone) * grid_.cost(cell);
            gone = part;
            if (cell.y == last.y || (cell.x != last.x && column_ends < row_ends))
                cell.x += cell.x < last.x ? 1 : -1;
            else
                cell.y += cell.y < last.y ? 1 : -1;
        }
        return (sum + (1 - gone) * grid_.cost(last)) * static_cast<double>(length(way));
    }

    const PathGrid& grid_;
    float radius_;
    bool uniform_;
};

} // namespace

std::vector<Vec2> smooth_path(const PathGrid& grid, const GridPath& path, Vec2 from, Vec2 to, SmoothOptions options) {
    if (!path) return {};
    std::vector<Vec2> points = detail::waypoints_of(grid, path, from, to);
    if (points.size() == 2) return points;

    // A pull leaves each turn somewhere past its corner, and a pull from the other end brings it back to there.
    const Smoother smoother(grid, options.radius);
    for (int pass = 0; pass < 2; ++pass) {
        points = smoother.pull(points, true);
        std::ranges::reverse(points);
    }
    points = smoother.pull(points, false);
    detail::spare_step_back(grid, points, options.radius);
    return points;
}

} // namespace weft
