#pragma once

// Rays and boxes against the blocks. Cell (x, y, z) is the cube from that point to (x + 1, y + 1, z + 1).
// Each throws for a number that is not finite or is beyond its limit.

#include <weft/voxel/voxels.hpp>

#include <optional>

namespace weft::voxel {

/// Of a ray, and of a box's motion along each axis.
inline constexpr double max_reach = 4096;
/// Along each axis.
inline constexpr float max_box_size = 64;
/// Boxes and their motions are rounded to multiples of this, so that they behave alike anywhere in the world.
inline constexpr double box_grid = 1.0 / 65536;

struct BlockHit {
    IVec3 cell;
    Block block;
    IVec3 normal; ///< Of the face that was met, so `cell + normal` is where to build. Zero from inside the block.
    DVec3 point;  ///< Where the ray has got to, or the box's centre.
    double distance = 0;
};

/// Which blocks count.
using BlockFilter = FunctionRef<bool(const BlockType& type)>;

/// The first solid block within `reach`, or nothing if the direction is zero. O(cells crossed). A ray never slips
/// between blocks that share an edge: where it crosses several faces at once, it takes x first, then z, then y.
[[nodiscard]] std::optional<BlockHit> cast_ray(const Voxels& voxels, DVec3 from, Vec3 direction, double reach);
[[nodiscard]] std::optional<BlockHit> cast_ray(const Voxels& voxels, DVec3 from, Vec3 direction, double reach,
                                               BlockFilter stops);

/// An upright box in the world.
struct Box3 {
    DVec3 center;
    Vec3 size{1, 1, 1};
};

/// Touching a face is not overlapping.
[[nodiscard]] bool overlaps(const Box3& box, IVec3 cell);
[[nodiscard]] bool overlaps(const Voxels& voxels, const Box3& box);
[[nodiscard]] bool overlaps(const Voxels& voxels, const Box3& box, BlockFilter counts);

/// The first solid block that a box meets as it moves in a straight line, at any speed. Blocks that it starts in do
/// not stop it, so it can always get out.
[[nodiscard]] std::optional<BlockHit> cast_box(const Voxels& voxels, const Box3& box, Vec3 motion);

struct MoveOptions {
    float step_height = 0; ///< It climbs ledges of whole blocks up to this, if it stands on something.
};

struct Moved {
    DVec3 center;
    IVec3 blocked; ///< On each axis, the sign of the motion that was stopped. So a y of -1 is standing.
};

/// Moves a box as far as it goes, sliding along what it meets. It goes exactly the same way anywhere in the world.
[[nodiscard]] Moved move_box(const Voxels& voxels, const Box3& box, Vec3 motion, const MoveOptions& options = {});

} // namespace weft::voxel
