// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987). Each crossing is worked out afresh
// from the ray's start instead of summed, so that crossings which coincide compare equal.

#include "query_parts.hpp"

#include <limits>

namespace weft::voxel {
namespace {

/// A ray along one axis, measured from the cell that it starts in.
struct RayAxis {
    RayAxis(double start, double along)
        : cell(math::floor_to_int(start)), offset(start - cell), speed(along), step(along > 0 ? 1 : -1),
          face(along > 0 ? 1 : 0) {
        time_next_face();
    }

    void cross() {
        cell += step;
        face += step;
        time_next_face();
    }

    void time_next_face() { time = speed == 0 ? std::numeric_limits<double>::infinity() : (face - offset) / speed; }

    int cell;
    double offset;
    double speed;
    int step;
    int face;
    double time = 0;
};

} // namespace

std::optional<BlockHit> cast_ray(const Voxels& voxels, DVec3 from, Vec3 direction, double reach) {
    return cast_ray(voxels, from, direction, reach, is_solid_type);
}

std::optional<BlockHit> cast_ray(const Voxels& voxels, DVec3 from, Vec3 direction, double reach, BlockFilter stops) {
    const DVec3 along = to_dvec3(direction);
    const double speed = length(along);
    require_axes_within(from, -max_query_position, max_query_position, "a ray's start");
    if (!math::is_finite(speed))
        throw Error(concat("a ray's direction is (", along.x, ", ", along.y, ", ", along.z, "), which is not finite"));
    if (!(reach >= 0 && reach <= max_reach))
        throw Error(concat("a ray's reach is ", reach, ", not from 0 to ", max_reach));
    if (speed == 0) return std::nullopt;

    BlockCursor blocks(voxels, stops);
    std::array<RayAxis, 3> axes{{{from.x, along.x}, {from.y, along.y}, {from.z, along.z}}};
    const auto cell = [&] { return IVec3{axes[0].cell, axes[1].cell, axes[2].cell}; };
    const auto next_axis = [&] {
        std::size_t next = crossing_order[0];
        for (const std::size_t axis : crossing_order)
            if (axes[axis].time < axes[next].time) next = axis;
        return next;
    };

    // A ray that starts on a block's face and leads away is not inside it.
    if (axes[next_axis()].time > 0 && blocks.counts(cell())) return BlockHit{cell(), blocks.get(cell()), {}, from};
    while (true) {
        const std::size_t axis = next_axis();
        const double time = math::abs(axes[axis].time);
        if (time * speed > reach) return std::nullopt;
        axes[axis].cross();
        if (!blocks.counts(cell())) continue;

        CellAxes normal{};
        normal[axis] = -axes[axis].step;
        std::array<double, 3> point = axes_of(from + along * time);
        point[axis] = axes[axis].cell + (axes[axis].step > 0 ? 0 : 1);
        return BlockHit{
            cell(), blocks.get(cell()), cell_from_axes(normal), {point[0], point[1], point[2]}, time * speed};
    }
}

} // namespace weft::voxel
