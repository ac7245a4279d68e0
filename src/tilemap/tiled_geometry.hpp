#pragma once

// Where Tiled puts cells and objects, in each of its orientations.

#include "tiled_node.hpp"

namespace weft::detail::tilemap::tiled {

/// From the pixels that objects are written in to those of the picture.
struct Projection {
    Vec2 origin;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};

    /// Of a map `rows` high. Both axes are written in units of a cell's height.
    [[nodiscard]] static Projection isometric(IVec2 cell, int rows);

    [[nodiscard]] Vec2 step(Vec2 written) const { return x_axis * written.x + y_axis * written.y; }
    [[nodiscard]] Vec2 place(Vec2 written) const { return origin + step(written); }
};

struct Geometry {
    enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

    explicit Geometry(const Node& map);

    /// The map's rectangle when it has these cells.
    [[nodiscard]] Rect bounds(CellRange cells) const;
    /// A cell's edge, in parts of its box.
    [[nodiscard]] std::vector<Vec2> cell_outline() const;
    /// Tells the id from the flags.
    [[nodiscard]] Tile tile(std::uint32_t gid) const;

    Orientation orientation;
    bool infinite;
    IVec2 size;      ///< In cells.
    IVec2 tile_size; ///< As written. The grid's cells may be a pixel smaller.
    TileGrid grid;   ///< With no tiles.
    Vec2 grid_offset;
    Vec2 picture_offset; ///< From the bottom left of a cell's box to that of its picture.
    Projection projection;
    TileLayer look; ///< The render order.
};

} // namespace weft::detail::tilemap::tiled
