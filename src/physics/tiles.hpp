#pragma once

// A grid's tiles as solids and as faces. Faces are worked out as they are asked for, so an edit has nothing to rebuild.

#include "face.hpp"

namespace weft::detail::physics {

[[nodiscard]] std::string make_tiles(const TileGrid* grid, FormData& data);

/// A tile that collides, in its cell.
struct LaidTile {
    IVec2 cell;
    Vec2d corner{}; ///< Of the cell's box, in parts of a cell.
    const TileSolid* solid = nullptr;
    const Laying* laying = nullptr;

    /// From parts of the cell to the grid's frame.
    [[nodiscard]] Vec2d placed(Vec2d part, Vec2 cell_size) const {
        return {(corner.x + part.x) * widen(cell_size.x), (corner.y + part.y) * widen(cell_size.y)};
    }
    /// One of its edges in parts of the cell, still clockwise.
    [[nodiscard]] Edge laid(const Edge& edge) const {
        const Edge flipped{laying->point(edge.from), laying->point(edge.to)};
        return laying->mirrored ? Edge{flipped.to, flipped.from} : flipped;
    }
    /// The same for a corner of one of its pieces.
    [[nodiscard]] Vec2d laid(const ConvexPiece& piece, std::size_t index) const {
        return laying->point(piece[laying->mirrored ? piece.size() - 1 - index : index]);
    }

    /// `number` tells apart the pieces of one cell.
    [[nodiscard]] Piece piece(std::uint64_t number) const;
    /// Makes `hull` one of its convex pieces.
    void place(std::size_t polygon, Vec2 cell_size, Hull& hull) const;
};

using VisitTile = FunctionRef<void(const LaidTile& laid)>;

/// Visits, row by row, the tiles whose shapes' bounds touch an area.
void each_tile_in(const FormData& data, const CellArea& area, VisitTile visit);

/// Visits, once each and roughly from near to far, the tiles whose shapes' bounds lie in the lane.
void each_tile(const FormData& data, const Lane& lane, VisitTile visit);

/// The same for exposed faces. A one-way tile has only those that look upwards, and hides none of its neighbours'.
void each_tile_face(const FormData& data, const Lane& lane, VisitFace visit);

/// The piece of a tile that holds the point and is not one way, if any does.
[[nodiscard]] std::optional<Piece> tile_holding(const FormData& data, Vec2d point);

} // namespace weft::detail::physics
