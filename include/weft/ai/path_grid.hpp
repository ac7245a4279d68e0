#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/shared.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

class TileGrid;
struct Tile;

namespace detail {
class GridCache;
}

/// Where things can walk, and what it costs: a resource, or a component where a game has several. Each cell is
/// `blocked` or costs from 1 to 255, and a step costs its length times the mean of the two cells' costs.
///
/// Copies, snapshots and hashes of an unchanged grid are O(1), and an edit copies one row and the list of rows. What
/// searches need besides is worked out on first use, repaired around each edit, and never saved.
class PathGrid {
public:
    static constexpr const char* type_name = "weft::PathGrid";
    static constexpr int blocked = 0;
    static constexpr int max_cost = 255;
    static constexpr int max_side = 8192;

    /// Has no cells.
    PathGrid();
    /// Every cell costs 1. Throws if a side is negative or over `max_side`.
    explicit PathGrid(IVec2 size, Vec2 size_of_cell = {16, 16}, Vec2 top_left = {});

    /// From rows such as "..#3": `#` is blocked, `.` costs 1, and other costs are 2 to 9, or (10) to (255).
    /// Throws if the rows hold anything else, or differ in length.
    [[nodiscard]] static PathGrid from_rows(const std::vector<std::string>& rows, Vec2 size_of_cell = {16, 16});
    /// Blocks the tiles that have a shape, unless it is one way. `position` is that of the tiles' entity. The grid runs
    /// from the tiles' cell (0, 0) to the last tile, so both number their cells alike, unless tiles lie at negative
    /// cells: then it starts at those. Throws unless the tiles lie in plain rows and columns.
    [[nodiscard]] static PathGrid from_tiles(const TileGrid& tiles, Vec2 position = {});
    /// The same, with a cost for each tile, the empty one included.
    [[nodiscard]] static PathGrid from_tiles(const TileGrid& tiles, Vec2 position, FunctionRef<int(Tile)> cost_of);

    Vec2 cell_size{16, 16};
    Vec2 origin; ///< The top left of cell (0, 0) in the world. An entity's `Transform` does not move its grid.
    /// Stores the jumps between corners, so that searches of a uniform grid need not scan for them. It spends memory
    /// and time on edits, and changes no path or count of nodes.
    bool store_jumps = false;

    [[nodiscard]] IVec2 size() const;
    [[nodiscard]] bool contains(IVec2 cell) const;
    /// `blocked` off the map.
    [[nodiscard]] int cost(IVec2 cell) const;
    [[nodiscard]] bool is_blocked(IVec2 cell) const { return cost(cell) == blocked; }
    /// A row's costs, until the next edit. It is empty off the map, and may be short in a grid from a damaged file.
    /// Cells past its end are blocked.
    [[nodiscard]] std::span<const std::uint8_t> row(int y) const;

    // Edits throw for a cell off the map or a cost outside 0 to 255. One that changes nothing copies nothing.

    void set_cost(IVec2 cell, int cost);
    void block(IVec2 cell) { set_cost(cell, blocked); }
    void open(IVec2 cell) { set_cost(cell, 1); }
    /// Sets every cell from `first` to `last`, both included, so none if `last` is before `first`.
    void fill(IVec2 first, IVec2 last, int cost);
    /// Adds a layer of tiles: each cell whose centre lies on a tile gets that tile's cost, and the rest stay.
    void overlay(const TileGrid& tiles, Vec2 position, FunctionRef<int(Tile)> cost_of);

    // Points and boxes are in the world. If `cell_size` is not positive, every point is off the map.

    [[nodiscard]] IVec2 cell_at(Vec2 point) const;
    [[nodiscard]] Vec2 center_of(IVec2 cell) const;
    [[nodiscard]] Rect box_of(IVec2 cell) const;
    /// Whether a circle can slide from one point to the other without overlapping a blocked cell or leaving the map.
    /// With no radius, touching one counts too, so nothing slips between two corners. O(cells swept).
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to, float radius = 0) const;

    /// Whether any path joins two cells, with 4 neighbours or 8. O(1).
    [[nodiscard]] bool connected(IVec2 one, IVec2 other) const;
    /// Does now what the next search would do first, after a load or an edit.
    void prepare() const;

    /// Keep a copy of a grid, and this tells in O(1) that no cell has changed since. It is false after a load, so it
    /// suits caches, and must not decide the game.
    [[nodiscard]] bool shares_cells_with(const PathGrid& other) const { return rows_.shares_with(other.rows_); }
    /// A hash of the cells, their size and the origin, which may decide the game. O(1) until the next edit.
    [[nodiscard]] std::uint64_t fingerprint() const;

    static void describe(Describe<PathGrid>& type);

private:
    friend class detail::GridCache;

    struct Row {
        static constexpr const char* type_name = "weft::PathGrid::Row";

        std::vector<std::uint8_t> costs;

        [[nodiscard]] std::string to_text() const;
        [[nodiscard]] static Row from_text(std::string_view text);
    };
    using Rows = Shared<std::vector<Shared<Row>>>;

    /// Has no move, so that no grid is ever without a cache.
    struct CacheHandle {
        CacheHandle();
        CacheHandle(const CacheHandle&) = default;
        CacheHandle& operator=(const CacheHandle&) = default;

        std::shared_ptr<detail::GridCache> shared;
    };

    Rows rows_;
    CacheHandle cache_;
};

} // namespace weft
