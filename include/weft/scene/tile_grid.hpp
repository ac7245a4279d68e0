#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/reflect.hpp>
#include <weft/core/shared.hpp>
#include <weft/scene/tile_layout.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace weft {

/// What is in one cell. `transpose` swaps x and y first, and then the two flips follow, so all eight ways to lay a
/// tile can be told.
struct Tile {
    static constexpr const char* type_name = "weft::Tile";

    std::uint32_t id = 0; ///< 0 is an empty cell.
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;
    std::uint8_t sixths = 0; ///< Of a turn, clockwise about its middle and after the flips, as suits a hexagon.

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(const Tile&, const Tile&) = default;
};

/// Where a picture lies once a tile's flips and turns are counted.
struct LaidPicture {
    Vec2 origin; ///< Where its top left corner has gone.
    Vec2 across; ///< From there to its top right.
    Vec2 down;   ///< And to its bottom left.

    /// Where a point has gone that is measured in parts of the picture, from (0, 0) to (1, 1).
    [[nodiscard]] constexpr Vec2 point(Vec2 part) const { return origin + across * part.x + down * part.y; }
};

/// It flips within `upright`. Transposed, it keeps that rectangle's bottom left corner.
[[nodiscard]] LaidPicture lay(Tile tile, Rect upright);

/// What is solid of a tile.
struct TileShape {
    static constexpr const char* type_name = "weft::TileShape";

    /// In parts of the cell, whose top left is (0, 0) and bottom right (1, 1). They may be concave, and may leave it.
    std::vector<std::vector<Vec2>> polygons;
    bool one_way = false; ///< Only its top stops anything, and only what comes from above.
    /// Takes the cell's place as what the polygons are parts of and flip within. In pixels from the cell's top left.
    std::optional<Rect> picture;

    [[nodiscard]] static TileShape solid();
    /// The whole cell, one way.
    [[nodiscard]] static TileShape platform();
    /// Ground whose heights at the left and right edges are these parts of the cell: 0 and 1 rise at 45 degrees.
    [[nodiscard]] static TileShape slope(float left, float right);

    friend bool operator==(const TileShape&, const TileShape&) = default;
};

/// Tiles in every direction, with the top left of cell (0, 0) at the entity's `Transform`. Only the chunks that hold
/// tiles take room, and a snapshot copies only those that were edited.
class TileGrid {
public:
    static constexpr const char* type_name = "weft::TileGrid";
    static constexpr int chunk_side = 32;
    static constexpr int max_cell = 1 << 20; ///< In each direction from the origin.

    TileGrid() = default;
    explicit TileGrid(Vec2 size_of_cell) : cell_size(size_of_cell) {}

    Vec2 cell_size{16, 16};
    TileLayout layout;

    /// Empty wherever nothing was set. O(log chunks).
    [[nodiscard]] Tile get(IVec2 cell) const;
    /// Throws for a cell beyond `max_cell`.
    void set(IVec2 cell, Tile tile);
    /// Sets every cell from `first` to `last`, both included, so none if `last` is before `first`. Throws like `set`.
    void fill(IVec2 first, IVec2 last, Tile tile);
    /// Sets the cells from `first` rightwards, and is quickest row after row from the top. Throws like `set`.
    void set_row(IVec2 first, std::span<const Tile> tiles);
    /// Visits the tiles from `first` to `last` that are not empty, row by row. Absent chunks cost next to nothing.
    /// `visit` may edit the grid, and goes on seeing it as it was.
    void each(IVec2 first, IVec2 last, FunctionRef<void(IVec2 cell, Tile tile)> visit) const;
    /// False if no chunk reaches these cells, which tells cheaply that all are empty. O(rows of chunks).
    [[nodiscard]] bool has_chunks(IVec2 first, IVec2 last) const;

    // Points and boxes are measured from the entity.

    [[nodiscard]] IVec2 cell_at(Vec2 point) const;
    [[nodiscard]] Rect box_of(IVec2 cell) const;
    /// Takes in every cell whose box overlaps `area`, and unless the grid is a plain one, some more.
    [[nodiscard]] CellRange cells_over(Rect area) const;

    /// The corners of the cells that chunks cover, between which every tile lies. With none, `last` is before `first`.
    [[nodiscard]] IVec2 first_cell() const;
    [[nodiscard]] IVec2 last_cell() const;

    /// Makes the tiles with this id collide, in a game that has physics. A shape with no polygons undoes that.
    void set_shape(std::uint32_t id, TileShape shape);
    /// Null for a tile that nothing collides with. O(log shapes).
    [[nodiscard]] const TileShape* shape(std::uint32_t id) const;
    /// In order of id.
    void each_shape(FunctionRef<void(std::uint32_t id, const TileShape& shape)> visit) const;

    // Keep a copy of a grid, and these tell in O(1) that nothing has changed since.

    [[nodiscard]] bool shares_tiles_with(const TileGrid& other) const { return rows_.shares_with(other.rows_); }
    [[nodiscard]] bool shares_shapes_with(const TileGrid& other) const { return shapes_.shares_with(other.shapes_); }

    static void describe(Describe<TileGrid>& type);

private:
    /// Runs of equal tiles, row after row, each as long as it can be. So equal chunks are stored alike.
    class Chunk {
    public:
        static constexpr const char* type_name = "weft::TileGrid::Chunk";
        static constexpr int cells = chunk_side * chunk_side;

        [[nodiscard]] bool empty() const { return runs_.empty(); }
        [[nodiscard]] Tile get(int place) const;
        /// These three take the places from `begin` up to but not including `end`.
        [[nodiscard]] bool holds_only(int begin, int end, Tile tile) const;
        void fill(int begin, int end, Tile tile);
        void each(int begin, int end, FunctionRef<void(int place, Tile tile)> visit) const;

        [[nodiscard]] std::string to_text() const;
        [[nodiscard]] static Chunk from_text(std::string_view text);

    private:
        struct Run {
            Tile tile;
            int end = 0;
        };

        [[nodiscard]] std::vector<Run>::const_iterator run_at(int place) const;

        std::vector<Run> runs_; ///< The cells after the last are empty.
    };
    using Row = std::map<int, Shared<Chunk>>;

    void fill_chunk(IVec2 place, IVec2 first, IVec2 last, Tile tile);
    void edit_chunk(IVec2 place, FunctionRef<void(Chunk& chunk)> edit);

    Shared<std::map<int, Shared<Row>>> rows_; ///< Of chunks. An edit copies one chunk, one row and this list.
    Shared<std::map<std::uint32_t, TileShape>> shapes_;
};

} // namespace weft
