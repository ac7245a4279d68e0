#include "walls.hpp"

#include "agent.hpp"

#include <weft/ai/steering.hpp>

namespace weft::detail::steering {
namespace {

constexpr int rescue_range = 8;
/// A longer move than this many steps is cut short.
constexpr int most_steps = 1024;

/// A circle among a grid's walls. It moves in steps shorter than its radius, and is pushed out after each. Whatever
/// those pushes do, its centre goes only from an open cell to one that is joined to it.
class WallSlider {
public:
    WallSlider(const PathGrid& grid, float radius)
        : grid_(grid), half_cell_(math::min(grid.cell_size.x, grid.cell_size.y) / 2),
          radius_(math::clamp(usable(radius), half_cell_ / 8, half_cell_ * 8)), slack_(radius_ / 64) {}

    /// The usual case, which takes a look at one to four cells.
    [[nodiscard]] bool is_in_the_open(Vec2 from, Vec2 to) const {
        const Rect swept = Rect::from_corners(from, to).grown(radius_);
        if (!(swept.size.x + swept.size.y < half_cell_ * 40)) return false;
        const IVec2 first = cell_of(swept.position);
        const IVec2 last = cell_of(swept.bottom_right());
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                if (grid_.is_blocked({x, y})) return false;
        return true;
    }

    /// The same place if it is in an open cell, and otherwise the nearest that is.
    [[nodiscard]] std::optional<Vec2> rescued(Vec2 position) const {
        const IVec2 cell = cell_of(position);
        if (!grid_.is_blocked(cell)) return position;
        std::optional<Vec2> nearest;
        for (int y = cell.y - rescue_range; y <= cell.y + rescue_range; ++y) {
            for (int x = cell.x - rescue_range; x <= cell.x + rescue_range; ++x) {
                if (grid_.is_blocked({x, y})) continue;
                const Vec2 place = box_of({x, y}).grown(-radius_).clamp(position);
                if (!nearest || distance_squared(position, place) < distance_squared(position, *nearest))
                    nearest = place;
            }
        }
        return nearest;
    }

    /// From an open cell.
    [[nodiscard]] Slide slide(Vec2 position, Vec2 motion) const {
        float depth = overlap_at(position).depth;
        if (depth > slack_) {
            const Settled freed = settle(position);
            if (freed.depth < depth - slack_) {
                position = freed.position;
                depth = freed.depth;
            }
        }
        const float stride = math::min(radius_ * 0.75F, half_cell_);
        const Vec2 allowed = clamp_length(motion, stride * most_steps);
        const int steps = math::clamp(math::to_int(length(allowed) / stride) + 1, 1, most_steps);
        const Vec2 step = allowed / static_cast<float>(steps);
        bool touched = allowed != motion;
        Vec2 end = position;
        for (int taken = 0; taken < steps; ++taken) {
            const Settled next = settle(step_centre(end, end + step));
            // Still in a wall after that, it is wedged in a gap too narrow for it.
            if (next.depth > math::max(depth, slack_) || next.position == end) return {position, end};
            touched = touched || next.position != end + step;
            end = next.position;
            depth = next.depth;
        }
        return touched ? Slide{position, end} : Slide{position};
    }

private:
    struct Overlap {
        Vec2 normal;
        float depth = 0;
    };
    struct Settled {
        Vec2 position;
        float depth = 0; ///< That it is still in a wall.
    };

    /// Kept near the map, so that no sum of cells overflows.
    [[nodiscard]] IVec2 cell_of(Vec2 position) const {
        const IVec2 cell = floor_to_int((position - grid_.origin) / grid_.cell_size);
        constexpr int bound = 2 * PathGrid::max_side;
        return {math::clamp(cell.x, -bound, bound), math::clamp(cell.y, -bound, bound)};
    }

    [[nodiscard]] Rect box_of(IVec2 cell) const {
        return {grid_.origin + to_vec2(cell) * grid_.cell_size, grid_.cell_size};
    }

    [[nodiscard]] Vec2 step_centre(Vec2 from, Vec2 to) const {
        const IVec2 start = cell_of(from);
        const IVec2 end = cell_of(to);
        if (start == end) return to;
        const bool across = !grid_.is_blocked({end.x, start.y});
        const bool down = !grid_.is_blocked({start.x, end.y});
        if ((across || down) && !grid_.is_blocked(end)) return to;
        if (across) return {to.x, from.y};
        return down ? Vec2{from.x, to.y} : from;
    }

    /// Only the deepest counts, so that the joins in a flat wall catch nothing.
    [[nodiscard]] Overlap overlap_at(Vec2 position) const {
        const IVec2 own = cell_of(position);
        const IVec2 first = cell_of(position - Vec2{radius_, radius_});
        const IVec2 last = cell_of(position + Vec2{radius_, radius_});
        Overlap deepest;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (own == IVec2{x, y} || !grid_.is_blocked({x, y})) continue;
                const Vec2 way = position - box_of({x, y}).clamp(position);
                const float gap = length(way);
                if (radius_ - gap > deepest.depth)
                    deepest = {gap > 0 ? way / gap : normalize(to_vec2(own - IVec2{x, y})), radius_ - gap};
            }
        }
        return deepest;
    }

    [[nodiscard]] Settled settle(Vec2 position) const {
        Overlap overlap = overlap_at(position);
        for (int push = 0; push < 4 && overlap.depth > slack_ / 64; ++push) {
            position = step_centre(position, position + overlap.normal * math::min(overlap.depth, half_cell_));
            overlap = overlap_at(position);
        }
        return {position, overlap.depth};
    }

    const PathGrid& grid_;
    float half_cell_;
    float radius_;
    float slack_;
};

} // namespace

Slide slide_circle(const PathGrid& grid, Vec2 position, Vec2 motion, float radius) {
    const bool has_cells = grid.cell_size.x > 0 && grid.cell_size.y > 0 && is_finite(grid.cell_size);
    if (!has_cells || !is_finite(grid.origin)) return {position};
    const WallSlider slider(grid, radius);
    if (slider.is_in_the_open(position, position + motion)) return {position};
    // With no open cell near, it is left free to make its own way back.
    const std::optional<Vec2> start = slider.rescued(position);
    return start ? slider.slide(*start, motion) : Slide{position};
}

} // namespace weft::detail::steering

weft::Vec2 weft::slide_along_walls(const PathGrid& grid, Vec2 position, Vec2 motion, float radius) {
    using namespace detail::steering;
    if (!is_finite(position)) return position;
    const Slide slide = slide_circle(grid, position, finite_or_zero(motion), radius);
    return slide.end.value_or(slide.start + finite_or_zero(motion));
}
