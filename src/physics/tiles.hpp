#pragma once

// A grid's tiles as solids and as faces. Faces are worked out as they are asked for, so an edit has nothing to rebuild.

#include "face.hpp"

namespace weft::detail::physics {

[[nodiscard]] std::string make_tiles(const TileGrid* grid, Outline& outline);

/// A tile that collides, in its cell.
struct LaidTile {
    IVec2 cell;
    Tile tile;
    const TileSolid* solid = nullptr;

    /// Where its flips put a point of its shape, in parts of the cell.
    [[nodiscard]] Vec2d flipped(Vec2 point) const {
        const Vec2d laid = widen(tile.transpose ? Vec2{point.y, point.x} : point);
        return {tile.flip_x ? 1 - laid.x : laid.x, tile.flip_y ? 1 - laid.y : laid.y};
    }
    /// Whether its flips make a clockwise outline go the other way.
    [[nodiscard]] bool mirrored() const { return (tile.flip_x != tile.flip_y) != tile.transpose; }

    /// From parts of the cell to the grid's frame.
    [[nodiscard]] Vec2d placed(Vec2d part, Vec2 cell_size) const {
        return {(cell.x + part.x) * widen(cell_size.x), (cell.y + part.y) * widen(cell_size.y)};
    }

    /// `number` tells apart the pieces of one cell.
    [[nodiscard]] Piece piece(std::uint64_t number) const;
    /// Makes `hull` one of its polygons.
    void place(std::size_t polygon, Vec2 cell_size, Hull& hull) const;
};

/// Visits, once each and roughly from near to far, the tiles whose cells lie in the lane.
void each_tile(const Outline& outline, const Lane& lane, FunctionRef<void(const LaidTile& laid)> visit);

/// The same for exposed faces. A one-way tile has only those that look upwards, and hides none of its neighbours'.
void each_tile_face(const Outline& outline, const Lane& lane, VisitFace visit);

/// Nothing if the face is hidden after all. For a form that `stands_on` a one-way face, that face carries on the ground
/// beside it and hides the wall below, as a solid tile would.
[[nodiscard]] std::optional<Neighbours> neighbours_in_tiles(const Outline& outline, const Face& face,
                                                            FunctionRef<bool(const Face& platform)> stands_on);

/// If a point is inside solid tiles, the nearest face through which it can leave, with the piece of its own cell.
[[nodiscard]] std::optional<Face> way_out_of_tiles(const Outline& outline, Vec2d point);

} // namespace weft::detail::physics
