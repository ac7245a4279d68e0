// Boxes are moved in whole steps of `box_grid`, with times as exact fractions. Nothing is rounded in a way that depends
// on where it happens, and a box that was stopped by a face touches it exactly.

#include "query_parts.hpp"

#include <algorithm>

namespace weft::voxel {
namespace {

using GridSteps = std::int64_t;
using GridVector = std::array<GridSteps, 3>;

constexpr int grid_bits = 16;
constexpr GridSteps steps_per_cell = GridSteps{1} << grid_bits;
static_assert(box_grid * steps_per_cell == 1);

constexpr std::size_t up_axis = 1;

GridVector to_grid(DVec3 v) {
    // Halves go up on both sides of the origin.
    const auto nearest = [](double part) { return static_cast<GridSteps>(math::floor(part / box_grid + 0.5)); };
    return {nearest(v.x), nearest(v.y), nearest(v.z)};
}

DVec3 from_grid(const GridVector& v) {
    return DVec3{static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])} * box_grid;
}

GridVector grid_motion(Vec3 motion) {
    require_axes_within(to_dvec3(motion), -max_reach, max_reach, "a box's motion");
    return to_grid(to_dvec3(motion));
}

GridSteps sign_of_steps(GridSteps steps) {
    return steps > 0 ? 1 : steps < 0 ? -1 : 0;
}

struct GridBox {
    explicit GridBox(const Box3& box) {
        require_axes_within(box.center, -max_query_position, max_query_position, "a box's centre");
        require_axes_within(to_dvec3(box.size), 2 * box_grid, static_cast<double>(max_box_size), "a box's size");
        center = to_grid(box.center);
        // Rounded down, so that a box which its user has put on a face is not in the block.
        const std::array<double, 3> size = axes_of(to_dvec3(box.size));
        for (std::size_t axis = 0; axis < 3; ++axis) half[axis] = static_cast<GridSteps>(size[axis] / box_grid / 2);
    }

    // Of the cells that it overlaps.
    [[nodiscard]] int first_cell(std::size_t axis) const {
        return static_cast<int>((center[axis] - half[axis]) >> grid_bits);
    }
    [[nodiscard]] int last_cell(std::size_t axis) const {
        return static_cast<int>((center[axis] + half[axis] - 1) >> grid_bits);
    }

    GridVector center{};
    GridVector half{};
};

struct CellRange {
    explicit CellRange(const GridBox& box)
        : first{box.first_cell(0), box.first_cell(1), box.first_cell(2)},
          last{box.last_cell(0), box.last_cell(1), box.last_cell(2)} {}

    /// Stops when `visit` returns true, and returns whether it did.
    template <class Visit>
    bool any(const Visit& visit) const {
        for (int y = first[1]; y <= last[1]; ++y)
            for (int z = first[2]; z <= last[2]; ++z)
                for (int x = first[0]; x <= last[0]; ++x)
                    if (visit(IVec3{x, y, z})) return true;
        return false;
    }

    CellAxes first;
    CellAxes last;
};

struct GridHit {
    IVec3 cell;
    std::size_t axis;
};

/// Of those in the range that count, the one nearest to the box's centre.
std::optional<IVec3> nearest_in_range(BlockCursor& blocks, const CellRange& range, const GridBox& box) {
    std::optional<IVec3> nearest;
    double least = 0;
    range.any([&](IVec3 cell) {
        if (!blocks.counts(cell)) return false;
        const double apart = distance_squared(to_dvec3(cell) + DVec3{0.5, 0.5, 0.5}, from_grid(box.center));
        if (!nearest || apart < least) {
            nearest = cell;
            least = apart;
        }
        return false;
    });
    return nearest;
}

/// Moves the box up to the first block that it meets. It looks only at each layer of cells as a leading face enters
/// it, and at one face at a time, so the seams of a floor or a wall are never in its way.
std::optional<GridHit> advance_box(BlockCursor& blocks, GridBox& box, const GridVector& motion) {
    const GridBox start = box;
    CellAxes leading{};
    GridVector gap{}; // From the start to the next face.
    GridVector way{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool rising = motion[axis] > 0;
        way[axis] = rising ? motion[axis] : -motion[axis];
        leading[axis] = rising ? box.last_cell(axis) : box.first_cell(axis);
        gap[axis] = rising ? (leading[axis] + 1) * steps_per_cell - (box.center[axis] + box.half[axis])
                           : box.center[axis] - box.half[axis] - leading[axis] * steps_per_cell;
    }

    while (true) {
        std::optional<std::size_t> next;
        for (const std::size_t axis : crossing_order)
            if (gap[axis] < way[axis] && (!next || gap[axis] * way[*next] < gap[*next] * way[axis])) next = axis;
        if (!next) break;

        // Rounding towards the start crosses no face, since faces lie on the grid.
        for (std::size_t axis = 0; axis < 3; ++axis)
            box.center[axis] = start.center[axis] + motion[axis] * gap[*next] / way[*next];
        leading[*next] += static_cast<int>(sign_of_steps(motion[*next]));
        gap[*next] += steps_per_cell;

        CellRange layer(box);
        for (std::size_t axis = 0; axis < 3; ++axis)
            (motion[axis] > 0 ? layer.last : layer.first)[axis] = leading[axis];
        layer.first[*next] = layer.last[*next] = leading[*next];
        if (const std::optional<IVec3> cell = nearest_in_range(blocks, layer, box)) return GridHit{*cell, *next};
    }
    for (std::size_t axis = 0; axis < 3; ++axis) box.center[axis] = start.center[axis] + motion[axis];
    return std::nullopt;
}

/// Returns the part of the motion that was stopped.
GridVector slide_box(BlockCursor& blocks, GridBox& box, GridVector motion) {
    GridVector stopped{};
    while (true) {
        const GridVector start = box.center;
        const std::optional<GridHit> hit = advance_box(blocks, box, motion);
        if (!hit) return stopped;
        for (std::size_t axis = 0; axis < 3; ++axis) motion[axis] -= box.center[axis] - start[axis];
        stopped[hit->axis] = std::exchange(motion[hit->axis], 0);
    }
}

/// If the box stands at a ledge, tries the level part of `stopped` again from each height that it can climb to.
void step_box_up(BlockCursor& blocks, GridBox& box, GridVector& stopped, int most_cells) {
    if (GridBox lowered = box; !advance_box(blocks, lowered, {0, -1, 0})) return;
    GridBox raised = box;
    for (int cells = 1; cells <= most_cells; ++cells) {
        if (advance_box(blocks, raised, {0, steps_per_cell, 0})) return;
        GridBox trial = raised;
        const GridVector stopped_again = slide_box(blocks, trial, {stopped[0], 0, stopped[2]});
        advance_box(blocks, trial, {0, -cells * steps_per_cell, 0});
        if (trial.center[up_axis] == box.center[up_axis]) continue;
        box = trial;
        stopped = {stopped_again[0], stopped[up_axis], stopped_again[2]};
        return;
    }
}

} // namespace

bool overlaps(const Box3& box, IVec3 cell) {
    const CellRange range{GridBox(box)};
    const CellAxes axes{cell.x, cell.y, cell.z};
    return std::ranges::all_of(crossing_order, [&](std::size_t axis) {
        return axes[axis] >= range.first[axis] && axes[axis] <= range.last[axis];
    });
}

bool overlaps(const Voxels& voxels, const Box3& box) {
    return overlaps(voxels, box, is_solid_type);
}

bool overlaps(const Voxels& voxels, const Box3& box, BlockFilter counts) {
    BlockCursor blocks(voxels, counts);
    return CellRange(GridBox(box)).any([&](IVec3 cell) { return blocks.counts(cell); });
}

std::optional<BlockHit> cast_box(const Voxels& voxels, const Box3& box, Vec3 motion) {
    BlockCursor blocks(voxels, is_solid_type);
    GridBox moving(box);
    const DVec3 start = from_grid(moving.center);
    const GridVector steps = grid_motion(motion);
    const std::optional<GridHit> hit = advance_box(blocks, moving, steps);
    if (!hit) return std::nullopt;
    CellAxes normal{};
    normal[hit->axis] = -static_cast<int>(sign_of_steps(steps[hit->axis]));
    const DVec3 end = from_grid(moving.center);
    return BlockHit{hit->cell, blocks.get(hit->cell), cell_from_axes(normal), end, distance(start, end)};
}

Moved move_box(const Voxels& voxels, const Box3& box, Vec3 motion, const MoveOptions& options) {
    if (!(options.step_height >= 0 && options.step_height <= max_box_size))
        throw Error(concat("a box's step height is ", options.step_height, ", not from 0 to ", max_box_size));
    BlockCursor blocks(voxels, is_solid_type);
    GridBox moving(box);
    const GridVector steps = grid_motion(motion);
    GridVector stopped = slide_box(blocks, moving, steps);
    if ((stopped[0] != 0 || stopped[2] != 0) && steps[up_axis] <= 0)
        step_box_up(blocks, moving, stopped, static_cast<int>(options.step_height));
    const auto sign = [&](std::size_t axis) { return static_cast<int>(sign_of_steps(stopped[axis])); };
    return {from_grid(moving.center), {sign(0), sign(1), sign(2)}};
}

} // namespace weft::voxel
