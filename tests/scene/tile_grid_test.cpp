#include <weft/core/codec.hpp>
#include <weft/core/random.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/tile_grid.hpp>

#include <gmock/gmock.h>

#include <climits>

namespace {

using testing::ElementsAre, testing::HasSubstr, testing::ThrowsMessage;
using weft::IVec2, weft::Tile, weft::TileGrid, weft::TileShape, weft::Vec2;

/// By row and then column.
using Cells = std::vector<std::pair<std::pair<int, int>, Tile>>;

Cells cells_of(const TileGrid& grid, IVec2 first = {INT_MIN, INT_MIN}, IVec2 last = {INT_MAX, INT_MAX}) {
    Cells cells;
    grid.each(first, last, [&](IVec2 cell, Tile tile) { cells.push_back({{cell.y, cell.x}, tile}); });
    return cells;
}

weft::Hash hash_of(const TileGrid& grid) {
    return weft::hash_value(weft::value_of(grid));
}

IVec2 random_cell(weft::Random& random, int reach) {
    const int x = random.range(-reach, reach);
    return {x, random.range(-reach, reach)};
}

/// Saves a grid as JSON, edits the text, and loads it.
weft::Result<TileGrid> edited(const TileGrid& grid, std::initializer_list<std::pair<std::string, std::string>> edits) {
    weft::World world;
    const weft::Entity entity = world.spawn(grid);
    const std::vector<std::byte> bytes = weft::world_to_bytes(world, weft::SaveFormat::Json).value();
    std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (const auto& [old, fresh] : edits) text.replace(text.find(old), old.size(), fresh);
    const auto loaded = weft::world_from_bytes(world, std::as_bytes(std::span(text)), {.strict = true});
    if (!loaded) return loaded.error();
    return world.get<const TileGrid>(entity);
}

TEST(TileGrid, AgreesWithAMapThroughRandomEditsAndHashesAsIfBuiltAfresh) {
    weft::Random random = weft::Random::seeded(1);
    TileGrid grid;
    std::map<std::pair<int, int>, Tile> expected;
    for (int edit = 1; edit <= 400; ++edit) {
        const IVec2 first = random_cell(random, 40);
        const IVec2 last = first + (random.chance(0.5F) ? IVec2{} : random_cell(random, 20) + IVec2{18, 18});
        const Tile tile{static_cast<std::uint32_t>(random.range(0, 3)), random.chance(0.2F)};
        grid.fill(first, last, tile);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                expected.erase({y, x});
                if (tile) expected[{y, x}] = tile;
            }
        }
        const IVec2 probe = random_cell(random, 80);
        const auto found = expected.find({probe.y, probe.x});
        ASSERT_EQ(grid.get(probe), found != expected.end() ? found->second : Tile{});
        if (edit % 50 != 0) continue;

        ASSERT_EQ(cells_of(grid), Cells(expected.begin(), expected.end()));
        TileGrid afresh;
        Cells window;
        for (const auto& [place, kept] : expected) {
            afresh.set({place.second, place.first}, kept);
            if (place.second >= first.x && place.second <= 33 && place.first >= -33 && place.first <= last.y)
                window.emplace_back(place, kept);
        }
        ASSERT_EQ(hash_of(grid), hash_of(afresh));
        ASSERT_EQ(cells_of(grid, {first.x, -33}, {33, last.y}), window);
    }
}

TEST(TileGrid, SettingARowIsSettingEachOfItsCells) {
    weft::Random random = weft::Random::seeded(2);
    TileGrid by_rows;
    TileGrid by_cells;
    for (int edit = 0; edit < 300; ++edit) {
        const IVec2 first = {random.range(-40, 40), edit % 7 - 3};
        std::vector<Tile> row(static_cast<std::size_t>(random.range(0, 90)));
        for (Tile& tile : row) tile = {static_cast<std::uint32_t>(random.range(0, 3)), random.chance(0.1F)};
        by_rows.set_row(first, row);
        for (IVec2 cell = first; const Tile tile : row) by_cells.set({cell.x++, cell.y}, tile);
        ASSERT_EQ(hash_of(by_rows), hash_of(by_cells));

        const TileGrid before = by_rows;
        by_rows.set_row(first, row);
        ASSERT_TRUE(by_rows.shares_tiles_with(before));
    }
    EXPECT_THROW(by_rows.set_row({TileGrid::max_cell, 0}, std::vector<Tile>(2, {1})), weft::Error);
    EXPECT_EQ(cells_of(by_rows), cells_of(by_cells));
}

TEST(TileGrid, ForgetsChunksAndShapesThatAreEmptied) {
    TileGrid grid;
    grid.set({-1, 70}, {1});
    grid.set({40, -33}, {2});
    grid.set_shape(1, TileShape::solid());
    EXPECT_EQ(grid.first_cell(), (IVec2{-32, -64}));
    EXPECT_EQ(grid.last_cell(), (IVec2{63, 95}));
    EXPECT_TRUE(grid.has_chunks({-32, 64}, {-32, 64}));
    EXPECT_FALSE(grid.has_chunks({0, -32}, {1000, 1000}));

    grid.set({-1, 70}, {.flip_x = true});
    grid.fill({-TileGrid::max_cell, -TileGrid::max_cell}, {TileGrid::max_cell, 0}, {});
    grid.set_shape(1, {});
    EXPECT_EQ(hash_of(grid), hash_of(TileGrid()));
    EXPECT_LT(grid.last_cell().x, grid.first_cell().x);
    EXPECT_EQ(grid.shape(1), nullptr);
}

TEST(TileGrid, AnEditThatChangesNothingUnsharesNothing) {
    TileGrid grid;
    grid.fill({0, 0}, {40, 40}, {1});
    grid.set_shape(1, TileShape::solid());
    const TileGrid copy = grid;
    grid.fill({3, 3}, {40, 35}, {1});
    grid.set({41, 0}, {});
    grid.set({500, 500}, {});
    grid.set_shape(1, TileShape::solid());
    grid.set_shape(2, {});
    EXPECT_TRUE(grid.shares_tiles_with(copy));
    EXPECT_TRUE(grid.shares_shapes_with(copy));

    grid.set({3, 3}, {.id = 1, .transpose = true});
    grid.set_shape(1, TileShape::platform());
    EXPECT_FALSE(grid.shares_tiles_with(copy));
    EXPECT_FALSE(grid.shares_shapes_with(copy));
    EXPECT_EQ(copy.get({3, 3}), Tile{1});
    EXPECT_FALSE(copy.shape(1)->one_way);
}

TEST(TileGrid, AVisitorMayEditTheGrid) {
    TileGrid grid;
    grid.fill({-40, 0}, {39, 1}, {1});
    int visits = 0;
    grid.each({-100, -100}, {100, 100}, [&](IVec2 cell, Tile tile) {
        ++visits;
        grid.set(cell, {});
        grid.set(cell + IVec2{0, 50}, tile);
    });
    EXPECT_EQ(visits, 160);
    EXPECT_EQ(cells_of(grid).size(), 160U);
    EXPECT_EQ(grid.first_cell().y, 32);
}

TEST(TileGrid, RefusesMisuse) {
    TileGrid grid;
    grid.set({TileGrid::max_cell, -TileGrid::max_cell}, {1});
    EXPECT_EQ(cells_of(grid).size(), 1U);
    EXPECT_EQ(grid.get({INT_MIN, INT_MAX}), Tile{});
    EXPECT_THAT([&] { grid.set({TileGrid::max_cell + 1, 0}, {1}); }, ThrowsMessage<weft::Error>(HasSubstr("1048577")));
    EXPECT_THROW(grid.fill({0, 0}, {0, INT_MAX}, {1}), weft::Error);
    EXPECT_THROW(grid.set_shape(0, TileShape::solid()), weft::Error);
    EXPECT_THROW((void)TileShape::slope(0, 1.5F), weft::Error);
}

TEST(TileGrid, ASlopeHasTheHeightsThatItIsGiven) {
    EXPECT_THAT(TileShape::slope(0, 1).polygons.at(0), ElementsAre(Vec2{0, 1}, Vec2{1, 0}, Vec2{1, 1}));
    EXPECT_THAT(TileShape::slope(0.75F, 0.5F).polygons.at(0),
                ElementsAre(Vec2{0, 0.25F}, Vec2{1, 0.5F}, Vec2{1, 1}, Vec2{0, 1}));
    EXPECT_TRUE(TileShape::slope(0, 0).polygons.empty());
}

TEST(TileGrid, SavesInBothFormatsAndRewinds) {
    TileGrid grid({8, 12});
    grid.fill({-50, -3}, {50, 3}, {0xffffffff});
    for (int flips = 0; flips < 8; ++flips)
        grid.set({flips, 0}, {7, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0});
    grid.set_shape(7, TileShape::platform());
    weft::World world;
    const weft::Entity entity = world.spawn(grid);

    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json}) {
        weft::World loaded;
        ASSERT_TRUE(weft::world_from_bytes(loaded, weft::world_to_bytes(world, format).value(), {.strict = true}));
        EXPECT_EQ(loaded.hash(), world.hash());
        EXPECT_EQ(cells_of(loaded.get<const TileGrid>(entity)), cells_of(grid));
        EXPECT_TRUE(loaded.get<const TileGrid>(entity).shape(7)->one_way);
    }
    const weft::Hash before = world.hash();
    const weft::Snapshot snapshot = world.snapshot();
    world.get<TileGrid>(entity).set({0, 0}, {});
    EXPECT_NE(world.hash(), before);
    world.restore(snapshot);
    EXPECT_EQ(world.hash(), before);
}

TEST(TileGrid, AnEditedSaveLoadsSoundlyOrSaysWhyNot) {
    TileGrid grid;
    grid.fill({0, 0}, {2, 0}, {5});
    grid.set({777 * 32, 0}, {6});

    EXPECT_EQ(cells_of(edited(grid, {{"5*3", " 0  9yt*1 "}}).value(), {0, 0}, {31, 31}),
              (Cells{{{0, 1}, {9, false, true, true}}}));
    EXPECT_EQ(cells_of(edited(grid, {{"777", "-1"}}).value(), {-32, 0}, {0, 0}),
              (Cells{{{0, -32}, {6}}, {{0, 0}, {5}}}));

    const TileGrid far_off = edited(grid, {{"777", "2147483647"}}).value();
    EXPECT_EQ(cells_of(far_off).size(), 3U);
    EXPECT_EQ(far_off.last_cell(), (IVec2{31, 31}));

    EXPECT_THAT(edited(grid, {{"5*3", "5*1024 1"}}).error().what(), HasSubstr("room for only 1024 tiles"));
    for (const char* word : {"5*0", "5*-3", "5*", "5z", "x", "-5", "4294967296", "5*99999999999"})
        EXPECT_THAT(edited(grid, {{"5*3", word}}).error().what(), HasSubstr("is not a tile")) << word;
}

} // namespace
