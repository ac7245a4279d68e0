#include "lands.hpp"
#include "support/errors.hpp"

#include <weft/voxel/light.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace {

using namespace lands;
using support::error_from, support::mentions;
using PackedCells = std::array<std::uint8_t, chunk_volume>;

/// Even layers, even rows, rows that are even in one kind of light only, and rows of noise.
PackedCells mixed_cells() {
    Random random = Random::seeded(7);
    PackedCells cells{};
    for (int y = 0; y < 32; ++y) {
        for (int z = 0; z < 32; ++z) {
            const int noisy = y % 4 < 2 ? 0 : std::array{0, 0x0f, 0xf0, 0xff}[static_cast<std::size_t>(z % 4)];
            const int even = y % 4 == 0 ? y * 7 : z * 5 + y;
            for (int x = 0; x < 32; ++x)
                cells[index_of({x, y, z})] = static_cast<std::uint8_t>(even ^ (random.range(0, 256) & noisy));
        }
    }
    return cells;
}

void expect_cells(const ChunkLight& light, const PackedCells& cells) {
    PackedCells by_row{};
    PackedCells by_cell{};
    for (int y = 0; y < 32; ++y) {
        for (int z = 0; z < 32; ++z) {
            light.unpack_row(y, z, std::span(by_row).subspan(index_of({0, y, z})).first<32>());
            for (int x = 0; x < 32; ++x) by_cell[index_of({x, y, z})] = light.get({x, y, z}).packed();
        }
    }
    EXPECT_TRUE(by_row == cells);
    EXPECT_TRUE(by_cell == cells);
}

TEST(ChunkLight, GivesBackEveryCellByRowAndOneAtATime) {
    const PackedCells cells = mixed_cells();
    expect_cells(ChunkLight(cells), cells);
}

TEST(ChunkLight, SettingACellLeavesTheOthersAlone) {
    PackedCells cells = mixed_cells();
    ChunkLight light(cells);
    Random random = Random::seeded(1);
    for (int edit = 0; edit < 2000; ++edit) {
        const IVec3 cell = any_cell(random, {}, {31, 31, 31});
        cells[index_of(cell)] = static_cast<std::uint8_t>(random.range(0, 256));
        light.set(cell, Light::unpacked(cells[index_of(cell)]));
    }
    expect_cells(light, cells);
}

TEST(ChunkLight, IsEqualByItsCellsHoweverItWasMade) {
    const ChunkLight even(Light{9, 2});
    ChunkLight edited = even;
    edited.set({31, 31, 31}, {9, 3});
    EXPECT_FALSE(edited == even);
    edited.set({31, 31, 31}, {9, 2});
    EXPECT_TRUE(edited == even);
    EXPECT_FALSE(even == ChunkLight(Light{8, 2}));
}

TEST(ChunkLight, EvenLayersAndRowsTakeNoRoomForTheirCells) {
    PackedCells cells{};
    std::fill(cells.begin() + 1024 * 10, cells.end(), std::uint8_t{0xf0});
    EXPECT_EQ(ChunkLight(cells).bytes(), ChunkLight().bytes());
    std::fill_n(cells.begin(), 32 * 5, std::uint8_t{0x70});
    EXPECT_EQ(ChunkLight(cells).bytes(), ChunkLight().bytes() + 64);
    cells[1] = 0x60;
    EXPECT_EQ(ChunkLight(cells).bytes(), ChunkLight().bytes() + 64 + 16);
}

TEST(ChunkLight, RefusesACellOutsideTheChunkAndALevelTooBright) {
    ChunkLight light;
    std::array<std::uint8_t, 32> row{};
    EXPECT_THAT(error_from([&] { (void)light.get({32, 0, 0}); }), mentions("(32, 0, 0)", "0 to 31"));
    EXPECT_THAT(error_from([&] { light.set({0, -1, 0}, {}); }), mentions("(0, -1, 0)"));
    EXPECT_THAT(error_from([&] { light.unpack_row(0, 32, row); }), mentions("(0, 0, 32)"));
    EXPECT_THAT(error_from([&] { light.set({}, {.block = 16}); }), mentions("0 to 15", "not 16"));
    EXPECT_THAT(error_from([&] { (void)ChunkLight(Light{.sky = 99}); }), mentions("not 99"));
}

} // namespace
