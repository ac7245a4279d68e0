// Where cells and their pictures lie, what tiles look like, and the names of images.

#include <weft/core/random.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/image_ids.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>

#include <gmock/gmock.h>

#include <cmath>

namespace {

using weft::IVec2, weft::Rect, weft::Tile, weft::TileGrid, weft::TileLayout, weft::Vec2;
using Kind = TileLayout::Kind;

TileGrid grid_of(TileLayout layout) {
    TileGrid grid({20, 12});
    grid.layout = layout;
    return grid;
}

std::vector<TileGrid> every_layout() {
    std::vector grids{grid_of({}), grid_of({.skew = {7, 0}}), grid_of({.skew = {-5, 3}}), grid_of({Kind::Isometric})};
    for (int way = 0; way < 8; ++way)
        grids.push_back(grid_of({Kind::Staggered, way < 4 ? 0.0F : 5.0F, (way & 1) != 0, (way & 2) != 0}));
    return grids;
}

/// A cell's corners, clockwise and measured from the middle of its box.
std::vector<Vec2> cell_outline(const TileGrid& grid) {
    const Vec2 half = grid.cell_size / 2;
    const TileLayout& layout = grid.layout;
    if (layout.kind == Kind::Orthogonal) {
        const Vec2 across{half.x, layout.skew.y / 2};
        const Vec2 down{layout.skew.x / 2, half.y};
        return {-across - down, across - down, across + down, down - across};
    }
    const Vec2 side = layout.shift_columns ? Vec2{layout.side / 2, 0} : Vec2{0, layout.side / 2};
    return {{-side.x, -half.y}, {side.x, -half.y}, {half.x, -side.y}, {half.x, side.y},
            {side.x, half.y},   {-side.x, half.y}, {-half.x, side.y}, {-half.x, -side.y}};
}

Vec2 random_point(weft::Random& random, float low, float high) {
    const float x = random.range(low, high);
    return {x, random.range(low, high)};
}

TEST(TileLayout, PutsBoxesWhereEachKindSays) {
    const auto corner = [](TileLayout layout, IVec2 cell) { return grid_of(layout).box_of(cell).position; };
    EXPECT_EQ(grid_of({}).box_of({-2, 3}), (Rect{{-40, 36}, {20, 12}}));
    EXPECT_EQ(corner({.skew = {7, 1}}, {2, 3}), (Vec2{61, 38}));
    EXPECT_EQ(corner({Kind::Isometric}, {3, 1}), (Vec2{20, 24}));
    EXPECT_EQ(corner({Kind::Staggered}, {1, -1}), (Vec2{30, -6}));
    EXPECT_EQ(corner({Kind::Staggered, 4, false, true}, {1, 2}), (Vec2{30, 16}));
    EXPECT_EQ(corner({Kind::Staggered, 4, true, false}, {3, 1}), (Vec2{36, 18}));
    EXPECT_EQ(corner({Kind::Staggered, 4, true, true}, {3, 1}), (Vec2{36, 12}));
}

TEST(TileLayout, APointIsWithinTheOutlineOfItsCell) {
    weft::Random random(1);
    for (const TileGrid& grid : every_layout()) {
        const std::vector<Vec2> outline = cell_outline(grid);
        for (int trial = 0; trial < 500; ++trial) {
            const Vec2 point = random_point(random, -90, 90);
            const Vec2 from_middle = point - grid.box_of(grid.cell_at(point)).center();
            for (std::size_t i = 0; i < outline.size(); ++i)
                ASSERT_GT(cross(outline[(i + 1) % outline.size()] - outline[i], from_middle - outline[i]), -1e-3F);
        }
    }
}

TEST(TileLayout, CellsOverAnAreaTakeInEveryBoxThatOverlapsItAndAPlainGridNoOthers) {
    weft::Random random(2);
    for (const TileGrid& grid : every_layout()) {
        for (int trial = 0; trial < 40; ++trial) {
            Rect area{random_point(random, -70, 40), random_point(random, 1, 50)};
            if (trial % 2 == 0) area = {to_vec2(floor_to_int(area.position / 4) * 4), {20, 12}};
            const weft::CellRange range = grid.cells_over(area);
            for (int i = 0; i < 40 * 40; ++i) {
                const IVec2 cell{i % 40 - 20, i / 40 - 20};
                const bool taken = cell.x >= range.first.x && cell.x <= range.last.x && cell.y >= range.first.y &&
                                   cell.y <= range.last.y;
                if (grid.box_of(cell).overlaps(area) || grid.layout == TileLayout{}) {
                    ASSERT_EQ(taken, grid.box_of(cell).overlaps(area));
                }
            }
        }
    }
}

TEST(TileLayout, AHugeAreaTakesInEveryCell) {
    for (const TileGrid& grid : every_layout()) {
        const weft::CellRange range = grid.cells_over(Rect::centered({}, {1e30F, 1e30F}));
        EXPECT_LE(std::max(range.first.x, range.first.y), -TileGrid::max_cell);
        EXPECT_GE(std::min(range.last.x, range.last.y), TileGrid::max_cell);
    }
}

TEST(TileLayout, APictureIsTransposedThenFlippedThenTurned) {
    const auto corners = [](Tile tile) {
        const weft::LaidPicture laid = lay(tile, {{10, 20}, {6, 4}});
        return std::array{laid.point({0, 0}), laid.point({1, 0}), laid.point({0, 1})};
    };
    using Corners = std::array<Vec2, 3>;
    EXPECT_EQ(corners({}), (Corners{{{10, 20}, {16, 20}, {10, 24}}}));
    EXPECT_EQ(corners({.flip_x = true}), (Corners{{{16, 20}, {10, 20}, {16, 24}}}));
    EXPECT_EQ(corners({.flip_y = true}), (Corners{{{10, 24}, {16, 24}, {10, 20}}}));
    EXPECT_EQ(corners({.transpose = true}), (Corners{{{10, 18}, {10, 24}, {14, 18}}}));
    EXPECT_EQ(corners({.flip_x = true, .transpose = true}), (Corners{{{14, 18}, {14, 24}, {10, 18}}}));
    for (std::uint8_t sixths = 0; sixths < 8; ++sixths) {
        const Vec2 wanted = Vec2{13, 22} + rotate(Vec2{3, -2}, static_cast<float>(sixths) * weft::math::pi / 3);
        EXPECT_LT(distance(corners({.flip_x = true, .sixths = sixths})[0], wanted), 1e-4F);
    }
}

TEST(TileLayout, SixthsAndTheLayoutSurviveASave) {
    TileGrid grid = grid_of({Kind::Staggered, 5, true, true});
    for (std::uint8_t sixths = 0; sixths < 6; ++sixths)
        grid.fill({sixths * 2, 0}, {sixths * 2 + 1, 0}, {.id = 7, .flip_y = true, .sixths = sixths});
    weft::World world;
    const weft::Entity entity = world.spawn(grid);
    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json}) {
        weft::World loaded;
        ASSERT_TRUE(weft::world_from_bytes(loaded, weft::world_to_bytes(world, format).value(), {.strict = true}));
        const auto& copy = loaded.get<const TileGrid>(entity);
        EXPECT_EQ(copy.layout, grid.layout);
        for (int x = 0; x < 12; ++x) EXPECT_EQ(copy.get({x, 0}), grid.get({x, 0}));
    }
}

TEST(Tileset, ATilesOwnArtComesFirstAndThenTheLastSheetThatHasItsId) {
    const weft::Tileset tileset{
        .sheets = {{"a.png", {8, 6}, 3, 9, 1, {1, 2}, {3, 4}}, {.image = "b.png", .count = 2, .first_id = 8}},
        .tiles = {{2, {"own.png"}}}};
    EXPECT_EQ(tileset.find(2)->image, "own.png");
    EXPECT_EQ(tileset.find(6)->region, (Rect{{23, 12}, {8, 6}}));
    EXPECT_EQ(tileset.find(7)->image, "a.png");
    EXPECT_EQ(tileset.find(9)->image, "b.png");
    EXPECT_FALSE(tileset.find(0));
    EXPECT_FALSE(tileset.find(10));
}

TEST(Tileset, FramesChangeOnTheSameTickOfEveryLoop) {
    const std::vector<weft::TileFrame> frames{{"a", {}, 0.1F}, {"never", {}, 0}, {"b", {}, 0.25F}};
    for (const int start : {0, 21 * 1'000'000})
        for (int tick = start; tick < start + 63; ++tick)
            ASSERT_EQ(frame_at(frames, tick / 60.0).image, tick % 21 < 6 ? "a" : "b") << tick;
    for (const float seconds : {-1.0F, NAN, INFINITY})
        EXPECT_EQ(frame_at(frames, static_cast<double>(seconds)).image, "a");
    EXPECT_EQ(frame_at(std::span(frames).subspan(1, 1), 5).image, "never");
}

TEST(ImageIds, HoldAKeyAndAnyBytesThroughTheirText) {
    const weft::Color key{255, 0, 10, 255};
    const weft::AssetId keyed = with_color_key(with_color_key("art/tiles.png", weft::colors::white), key);
    EXPECT_EQ(keyed.path(), "art/tiles.png#key=ff000a");
    EXPECT_EQ(weft::detail::source_of(keyed).file, "art/tiles.png");
    EXPECT_EQ(weft::detail::source_of("a#key=nothex").file, "a#key=nothex");
    EXPECT_FALSE(with_color_key({}, key));

    std::vector<std::byte> bytes;
    for (int value = 255; value >= 0; --value) {
        const std::string text = with_color_key(weft::embedded_image(bytes), key).to_text();
        const weft::detail::ImageSource source = weft::detail::source_of(text);
        ASSERT_FALSE(source.file);
        ASSERT_EQ(source.bytes, bytes);
        ASSERT_EQ(source.key, key);
        bytes.push_back(static_cast<std::byte>(value));
    }
}

} // namespace
