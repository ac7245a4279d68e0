#pragma once

#include <weft/voxel/terrain.hpp>

#include <gtest/gtest.h>

#include <string>

namespace weft::voxel {

/// What the tests ask of a block.
enum class Kind : std::uint8_t { Air, Earth, Water, Stem, Leaves, Plant };

inline Kind kind_of(Block block) {
    const std::string_view name = block.name();
    if (!block) return Kind::Air;
    if (name == "water" || name == "ice") return Kind::Water;
    if (name.ends_with("_log") || name == "cactus") return Kind::Stem;
    if (name.ends_with("_leaves")) return Kind::Leaves;
    for (const char* plant : {"tall_grass", "poppy", "buttercup", "bluebell", "dry_bush", "mushroom"})
        if (name == plant) return Kind::Plant;
    return Kind::Earth;
}

inline std::string text_of(IVec3 cell) {
    return std::to_string(cell.x) + ", " + std::to_string(cell.y) + ", " + std::to_string(cell.z);
}

/// A square of columns of natural land, each made by itself. Cells are from its corner.
class Area {
public:
    Area(const Terrain& terrain, IVec2 first_column, int columns)
        : side(columns * chunk_side), height(terrain.height), terrain_(terrain), corner_(first_column * chunk_side),
          kinds_(static_cast<std::size_t>(side) * static_cast<std::size_t>(side * height)) {
        for (int z = 0; z < columns; ++z) {
            for (int x = 0; x < columns; ++x) {
                columns_.push_back(natural_land(terrain, first_column + IVec2{x, z}));
                EXPECT_EQ(std::ssize(columns_.back()), height / chunk_side);
                int y = 0;
                for (const Chunk& chunk : columns_.back()) sort_cells(chunk, IVec3{x, y++, z} * chunk_side);
            }
        }
    }

    [[nodiscard]] bool contains(IVec3 cell) const {
        return cell.x >= 0 && cell.x < side && cell.z >= 0 && cell.z < side && cell.y >= 0 && cell.y < height;
    }
    [[nodiscard]] std::size_t index(IVec3 cell) const {
        const int index = cell.x + (cell.z + cell.y * side) * side;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] Kind kind(IVec3 cell) const { return kinds_[index(cell)]; }
    [[nodiscard]] std::string_view name(IVec3 cell) const {
        const int column = cell.x / chunk_side + cell.z / chunk_side * (side / chunk_side);
        const Chunk& chunk = columns_[static_cast<std::size_t>(column)][static_cast<std::size_t>(cell.y / chunk_side)];
        return chunk.get(within_chunk(cell)).name();
    }
    [[nodiscard]] Ground ground(int x, int z) const { return natural_ground(terrain_, corner_ + IVec2{x, z}); }

    [[nodiscard]] std::vector<IVec3> all(Kind wanted) const {
        std::vector<IVec3> cells;
        const Kind* next = kinds_.data();
        for (int y = 0; y < height; ++y)
            for (int z = 0; z < side; ++z)
                for (int x = 0; x < side; ++x)
                    if (*next++ == wanted) cells.push_back({x, y, z});
        return cells;
    }

    /// By `index`: the cells that `passes` lets a flood from `cells` reach.
    template <class Passes>
    [[nodiscard]] std::vector<std::uint8_t> flood(std::vector<IVec3> cells, Passes passes) const {
        std::vector<std::uint8_t> reached(kinds_.size());
        for (const IVec3 cell : cells) reached[index(cell)] = 1;
        while (!cells.empty()) {
            const IVec3 cell = cells.back();
            cells.pop_back();
            for (std::size_t face = 0; face < face_count; ++face) {
                const IVec3 next = cell + normal_of(static_cast<Face>(face));
                if (!contains(next) || reached[index(next)] != 0 || !passes(next)) continue;
                reached[index(next)] = 1;
                cells.push_back(next);
            }
        }
        return reached;
    }

    int side;
    int height;

private:
    void sort_cells(const Chunk& chunk, IVec3 corner) {
        std::vector<Kind> palette;
        for (const Block block : chunk.palette()) palette.push_back(kind_of(block));
        if (palette == std::vector{Kind::Air}) return;
        std::array<std::uint16_t, chunk_volume> cells{};
        chunk.unpack(cells);
        const Kind* kinds = palette.data();
        const std::uint16_t* next = cells.data();
        for (int row = 0; row < chunk_side * chunk_side; ++row) {
            Kind* out = &kinds_[index(corner + IVec3{0, row / chunk_side, row % chunk_side})];
            for (int x = 0; x < chunk_side; ++x) out[x] = kinds[*next++];
        }
    }

    Terrain terrain_;
    IVec2 corner_;
    std::vector<Kind> kinds_;
    std::vector<std::vector<Chunk>> columns_;
};

/// The first column, going east from `from`, whose corner has this biome, as do the places `extent` to its south and
/// east.
inline IVec2 find_biome(const Terrain& terrain, Biome biome, int extent = 0, IVec2 from = {}) {
    for (IVec2 column = from; column.x < from.x + 4000; ++column.x) {
        const auto has_it = [&](IVec2 offset) {
            return natural_ground(terrain, column * chunk_side + offset).biome == biome;
        };
        if (has_it({}) && has_it({extent, 0}) && has_it({0, extent}) && has_it({extent, extent})) return column;
    }
    ADD_FAILURE() << "there is no biome " << static_cast<int>(biome);
    return from;
}

} // namespace weft::voxel
