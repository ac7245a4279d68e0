#pragma once

#include "plane.hpp"

#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>

#include <array>
#include <vector>

namespace weft::detail {

struct CellTile {
    IVec2 cell;
    Tile tile;
};

/// Where a grid's boxes are, in double precision.
class CellLattice {
public:
    explicit CellLattice(const TileGrid& grid);

    /// The bottom left corner of the cell's box.
    [[nodiscard]] FinePoint foot_of(IVec2 cell) const {
        const int parity = (cell.x & 1) + 2 * (cell.y & 1);
        return column_ * cell.x + row_ * cell.y + shifts_[static_cast<std::size_t>(parity)];
    }

private:
    // Every layout repeats after two columns and two rows.
    FinePoint column_;
    FinePoint row_;
    std::array<FinePoint, 4> shifts_;
};

/// Appends the tiles of a range from back to front. If it holds more than `most`, it takes only the first cell of each
/// square block, and returns how many cells wide those are. Otherwise it returns 1.
int find_tiles(const TileGrid& grid, const TileLayer& layer, CellRange range, std::size_t most,
               std::vector<CellTile>& tiles);

} // namespace weft::detail
