#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/reflect.hpp>
#include <weft/core/shared.hpp>
#include <weft/core/vec.hpp>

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

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(const Tile&, const Tile&) = default;
};

/// What is solid of a tile.
struct TileShape {
    static constexpr const char* type_name = "weft::TileShape";

    /// Convex polygons within the cell, whose top left is (0, 0) and bottom right (1, 1).
    std::vector<std::vector<Vec2>> polygons;
    bool one_way = false; ///< Only its top stops anything, and only what comes from above.

    [[nodiscard]] static TileShape solid();
    /// The whole cell, one way.
    [[nodiscard]] static TileShape platform();
    /// Ground whose heights at the left and right edges are these parts of the cell: 0 and 1 rise at 45 degrees.
    [[nodiscard]] static TileShape slope(float left, float right);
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

    /// Empty wherever nothing was set. O(log chunks).
    [[nodiscard]] Tile get(IVec2 cell) const;
    /// Throws for a cell beyond `max_cell`.
    void set(IVec2 cell, Tile tile);
    /// Sets every cell from `first` to `last`, both included.
    void fill(IVec2 first, IVec2 last, Tile tile);
    /// Visits the tiles from `first` to `last` that are not empty, row by row. Absent chunks cost next to nothing.
    void each(IVec2 first, IVec2 last, FunctionRef<void(IVec2 cell, Tile tile)> visit) const;

    /// The cell that holds a point measured from the entity.
    [[nodiscard]] IVec2 cell_at(Vec2 point) const { return floor_to_int(point / cell_size); }
    /// The corners of the cells that chunks cover, between which every tile lies. With none, `last` is before `first`.
    [[nodiscard]] IVec2 first_cell() const;
    [[nodiscard]] IVec2 last_cell() const;

    /// Makes the tiles with this id collide, in a game that has physics. A shape with no polygons undoes that.
    void set_shape(std::uint32_t id, TileShape shape);
    /// Null for a tile that nothing collides with. O(log shapes).
    [[nodiscard]] const TileShape* shape(std::uint32_t id) const;
    /// In order of id.
    void each_shape(FunctionRef<void(std::uint32_t id, const TileShape& shape)> visit) const;
    /// Whether both hold the very same shapes, which is a cheap way to tell that none has changed.
    [[nodiscard]] bool shares_shapes_with(const TileGrid& other) const { return shapes_.shares_with(other.shapes_); }

    static void describe(Describe<TileGrid>& type);

private:
    struct Chunk {
        static constexpr const char* type_name = "weft::TileGrid::Chunk";

        IVec2 place; ///< In chunks.
        Shared<std::vector<Tile>> tiles;
    };
    struct ShapeOfId {
        static constexpr const char* type_name = "weft::TileGrid::Shape";

        std::uint32_t id = 0;
        TileShape shape;
    };

    Shared<std::vector<Chunk>> chunks_; ///< By row and then column.
    Shared<std::vector<ShapeOfId>> shapes_;
};

} // namespace weft
