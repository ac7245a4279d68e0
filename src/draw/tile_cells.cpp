#include "tile_cells.hpp"

#include <algorithm>
#include <tuple>

namespace weft::detail {
namespace {

std::size_t cells_in(CellRange range) {
    const IVec2 sides = range.last - range.first + IVec2{1, 1};
    return static_cast<std::size_t>(std::max(sides.x, 0)) * static_cast<std::size_t>(std::max(sides.y, 0));
}

CellRange within_chunks(CellRange range, const TileGrid& grid) {
    const IVec2 first = grid.first_cell();
    const IVec2 last = grid.last_cell();
    return {{std::max(range.first.x, first.x), std::max(range.first.y, first.y)},
            {std::min(range.last.x, last.x), std::min(range.last.y, last.y)}};
}

/// Gives up once there are more than `most`. A wide range may yet hold few tiles, so they have to be counted.
bool append_every_tile(const TileGrid& grid, CellRange range, std::size_t most, std::vector<CellTile>& tiles) {
    std::size_t count = 0;
    for (int y = range.first.y; y <= range.last.y && count <= most; y += TileGrid::chunk_side) {
        const int bottom = std::min(y + TileGrid::chunk_side - 1, range.last.y);
        grid.each({range.first.x, y}, {range.last.x, bottom}, [&](IVec2 cell, Tile tile) {
            if (++count <= most) tiles.push_back({cell, tile});
        });
    }
    return count <= most;
}

/// Blocks are a power of two wide and start at its multiples, so that panning does not change which cells show.
int append_samples(const TileGrid& grid, CellRange range, std::size_t most, std::vector<CellTile>& tiles) {
    const auto blocks_of = [&](int bits) {
        return CellRange{{range.first.x >> bits, range.first.y >> bits}, {range.last.x >> bits, range.last.y >> bits}};
    };
    int bits = 1;
    while (cells_in(blocks_of(bits)) > most) ++bits;
    const CellRange blocks = blocks_of(bits);
    for (int y = blocks.first.y; y <= blocks.last.y; ++y) {
        for (int x = blocks.first.x; x <= blocks.last.x; ++x) {
            const IVec2 cell = IVec2{x, y} * (1 << bits);
            if (const Tile tile = grid.get(cell)) tiles.push_back({cell, tile});
        }
    }
    return 1 << bits;
}

/// They come row by row. In every layout, what lies higher on the screen goes first, and then what is further left.
void sort_back_to_front(std::span<CellTile> tiles, const TileLayout& layout, const TileLayer& layer) {
    const auto sort_by = [&](const auto& key) {
        std::ranges::sort(tiles, {}, [&](const CellTile& each) { return key(each.cell); });
    };
    if (layout.kind == TileLayout::Kind::Isometric) {
        sort_by([](IVec2 cell) { return std::tuple(cell.x + cell.y, cell.x); });
    } else if (layout.kind == TileLayout::Kind::Staggered) {
        if (layout.shift_columns)
            sort_by([&](IVec2 cell) { return std::tuple(cell.y, (cell.x % 2 == 0) == layout.shift_even, cell.x); });
    } else if (layer.right_to_left || layer.bottom_to_top) {
        sort_by([&](IVec2 cell) {
            return std::tuple(layer.bottom_to_top ? -cell.y : cell.y, layer.right_to_left ? -cell.x : cell.x);
        });
    }
}

} // namespace

CellLattice::CellLattice(const TileGrid& grid) {
    const auto corner = [&](IVec2 cell) { return FinePoint::of(grid.box_of(cell).position); };
    column_ = (corner({2, 0}) - corner({0, 0})) * 0.5;
    row_ = (corner({0, 2}) - corner({0, 0})) * 0.5;
    for (std::size_t i = 0; i < shifts_.size(); ++i) {
        const IVec2 cell{static_cast<int>(i % 2), static_cast<int>(i / 2)};
        shifts_[i] = corner(cell) - column_ * cell.x - row_ * cell.y + FinePoint::of({0, grid.cell_size.y});
    }
}

int find_tiles(const TileGrid& grid, const TileLayer& layer, CellRange range, std::size_t most,
               std::vector<CellTile>& tiles) {
    // Finding the grid's extent costs more the larger it is, so it is left until the range is large too.
    if (cells_in(range) > most) range = within_chunks(range, grid);
    if (cells_in(range) == 0) return 1;
    const std::size_t first = tiles.size();
    int block = 1;
    if (!append_every_tile(grid, range, most, tiles)) {
        tiles.resize(first);
        block = append_samples(grid, range, most, tiles);
    }
    sort_back_to_front(std::span(tiles).subspan(first), grid.layout, layer);
    return block;
}

} // namespace weft::detail
