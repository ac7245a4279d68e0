// Tiles, backdrops, parallax and the images that levels name.

#include "drawing.hpp"

#include <weft/core/random.hpp>
#include <weft/scene/image_ids.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>

#include <cmath>

namespace {

using support::blue, support::green, support::is_close_to, support::red;
using weft::Backdrop, weft::Color, weft::Image, weft::ImageFilter, weft::IVec2, weft::Rect, weft::Tile, weft::TileArt,
    weft::TileGrid, weft::TileLayer, weft::TileLayout, weft::Tileset, weft::Transform, weft::Vec2;
using weft::colors::black, weft::colors::white;
using Kind = TileLayout::Kind;

constexpr float quarter_turn = weft::math::pi / 2;
constexpr Color translucent{255, 255, 255, 128};

/// No two of its pixels are alike.
Image speckled(IVec2 size) {
    Image image(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            image.at(x, y) = {static_cast<std::uint8_t>(x * 16), static_cast<std::uint8_t>(y * 16), 99, 255};
    return image;
}

/// Of 8 x 8 tiles, three by three. The middle one, whose id is 5, is `inner` and the rest are red.
Image ringed_sheet(Color inner) {
    Image image({24, 24}, red);
    for (int y = 8; y < 16; ++y)
        for (int x = 8; x < 16; ++x) image.at(x, y) = inner;
    return image;
}

TileLayer layer_of(const TileArt& art) {
    return {.tileset = Tileset{.tiles = {{1, art}}}};
}

TileGrid filled(Vec2 cell_size, IVec2 first, IVec2 last, Tile tile = {1}) {
    TileGrid grid(cell_size);
    grid.fill(first, last, tile);
    return grid;
}

Rect box_around(Color color, const Image& image) {
    Rect bounds;
    for (int y = 0; y < image.size().y; ++y)
        for (int x = 0; x < image.size().x; ++x)
            if (image.at(x, y) == color) bounds = enclosing(bounds, {weft::to_vec2({x, y}), {1, 1}});
    return bounds;
}

bool is_one_colour(const Image& image, Color color) {
    return image.at(0, 0) == color && image == Image(image.size(), color);
}

using Tiles = Drawing;
using Backdrops = Drawing;
using Parallaxes = Drawing;
using ImageIds = Drawing;

// The tiles are translucent, so that an overlap shows as plainly as a gap.
TEST_F(Tiles, ShowNoSeamsOrNeighboursWhilePanningAtAnyZoomAndDistance) {
    renderer.set_image("sheet", ringed_sheet(translucent));
    TileLayer layer{.tileset = Tileset{.sheets = {{.image = "sheet", .tile_size = {8, 8}, .columns = 3, .count = 9}}}};
    canvas.set_size({32, 32});
    for (const int middle : {0, 1'000'000}) {
        TileGrid grid = filled({8, 8}, {middle - 20, -middle - 20}, {middle + 20, -middle + 20}, {5});
        grid.set({middle, -middle}, {.id = 5, .flip_x = true, .transpose = true});
        const Vec2 center = grid.box_of({middle, -middle}).position;
        for (const float zoom : {0.3F, 1.0F, 1.5F, 3.33F}) {
            for (int step = 0; step < 16; ++step) {
                // So far out, a camera cannot move by so little, but the grid can.
                const Vec2 pan = Vec2{1, 3} * (static_cast<float>(step) / 16 / zoom);
                canvas.set_camera({.center = middle == 0 ? pan : center, .zoom = zoom});
                for (const ImageFilter filter : {ImageFilter::Linear, ImageFilter::Nearest}) {
                    layer.filter = filter;
                    canvas.tiles(grid, layer, {middle == 0 ? Vec2{} : pan});
                    ASSERT_TRUE(is_one_colour(picture(), {128, 128, 128, 255})) << middle << " " << zoom << " " << step;
                }
            }
        }
    }
}

TEST_F(Tiles, ShowNoSeamsWhenTheGridOrTheCameraIsTurnedAndScaled) {
    const TileGrid grid = filled({3.7F, 5.1F}, {-60, -60}, {60, 60});
    const TileLayer layer = layer_of({.tint = translucent});
    weft::Random random(3);
    for (int trial = 0; trial < 40; ++trial) {
        canvas.set_camera({.zoom = random.range(0.8F, 3.0F), .rotation = random.range(0.0F, 7.0F)});
        const float rotation = random.range(0.0F, 7.0F);
        canvas.tiles(grid, layer, {{random.range(-9.0F, 9.0F), 0}, rotation, {trial % 2 == 0 ? 1.3F : -0.7F, 0.9F}});
        ASSERT_TRUE(is_one_colour(picture(), {128, 128, 128, 255})) << trial;
    }
}

TEST_F(Tiles, OfOddSizesAreTheirVeryPixelsInAllEightFlipsEvenBetweenPixels) {
    const Image art = speckled({5, 3});
    renderer.set_image("art", art);
    for (int flips = 0; flips < 8; ++flips) {
        const Tile tile{1, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
        const IVec2 size = tile.transpose ? IVec2{3, 5} : IVec2{5, 3};
        Image wanted({64, 64}, black);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const IVec2 from{tile.flip_x ? size.x - 1 - x : x, tile.flip_y ? size.y - 1 - y : y};
                wanted.at(17 + x, 34 - size.y + y) = tile.transpose ? art.at(from.y, from.x) : art.at(from.x, from.y);
            }
        }
        for (const float slip : {0.0F, -0.5F, 0.3F}) {
            canvas.tiles(filled({7, 7}, {1, 1}, {1, 1}, tile), layer_of({"art"}), {{10 + slip, 20 + slip}});
            ASSERT_EQ(picture(), wanted) << flips << " " << slip;
        }
    }
}

TEST_F(Tiles, TurnBySixthsAboutTheirMiddleJustAsASpriteDoes) {
    renderer.set_image("art", speckled({15, 15}));
    for (std::uint8_t sixths = 0; sixths < 6; ++sixths) {
        canvas.sprite("art", {22.5F, 22.5F},
                      {.rotation = static_cast<float>(sixths) * weft::math::pi / 3, .flip_x = true});
        const Image wanted = picture();
        canvas.tiles(filled({15, 15}, {1, 1}, {1, 1}, {.id = 1, .flip_x = true, .sixths = sixths}), layer_of({"art"}),
                     {});
        const Image image = picture();
        // No pixel's centre within this square is near an edge.
        for (int y = 18; y < 27; ++y)
            for (int x = 18; x < 27; ++x) ASSERT_THAT(image.at(x, y), is_close_to(wanted.at(x, y))) << int{sixths};
    }
}

// The pictures overlap and overhang, so one that is culled wrongly or out of order changes the result.
TEST_F(Tiles, OfEveryLayoutMatchDrawingEachCellFromTheTopOfTheScreenDown) {
    const Tileset tileset{.tiles = {{1, {.size = {12, 12}, .tint = red}},
                                    {2, {.size = {20, 30}, .offset = {-6, 4}, .tint = green}},
                                    {3, {.size = {3, 3}, .offset = {50, -40}, .tint = blue}},
                                    {4, {.offset = {-30, 30}}}}};
    weft::Random random(1);
    TileGrid grid({12, 8});
    for (int y = -24; y < 24; ++y)
        for (int x = -24; x < 24; ++x)
            grid.set({x, y}, {.id = static_cast<std::uint32_t>(random.range(0, 7)), .transpose = x % 3 == 0});

    const auto draw_each_cell = [&] {
        std::vector<std::pair<Vec2, Tile>> feet;
        grid.each({-99, -99}, {99, 99},
                  [&](IVec2 cell, Tile tile) { feet.emplace_back(grid.box_of(cell).position + Vec2{0, 8}, tile); });
        if (grid.layout.kind != Kind::Orthogonal)
            std::ranges::sort(feet, {}, [](const auto& each) { return std::pair(each.first.y, each.first.x); });
        for (const auto& [foot, tile] : feet) {
            const std::optional<TileArt> art = tileset.find(tile.id);
            if (!art) continue;
            Vec2 size = art->size == Vec2{} ? grid.cell_size : art->size;
            if (tile.transpose) size = {size.y, size.x};
            canvas.rect({foot + art->offset - Vec2{0, size.y}, size}, {.color = art->tint});
        }
    };
    int trial = 0;
    for (const TileLayout layout : {TileLayout{},
                                    {.skew = {3, -2}},
                                    {Kind::Isometric},
                                    {Kind::Staggered},
                                    {Kind::Staggered, 4, false, true},
                                    {Kind::Staggered, 6, true, false},
                                    {Kind::Staggered, 0, true, true}}) {
        grid.layout = layout;
        for (const float rotation : {0.0F, quarter_turn}) {
            const Vec2 center = weft::to_vec2({trial * 7 - 40, 30 - trial * 5});
            canvas.set_camera({.center = center, .rotation = rotation, .pixel_art = trial % 3 == 0});
            draw_each_cell();
            const Image wanted = picture();
            canvas.tiles(grid, {.tileset = tileset}, {});
            EXPECT_EQ(picture(), wanted) << trial;
            ++trial;
        }
    }
}

TEST_F(Tiles, RenderOrderDecidesWhichCornerIsOnTop) {
    const std::array shades{red, green, blue, white};
    Tileset tileset;
    TileGrid grid({4, 4});
    for (std::uint32_t i = 0; i < 4; ++i) {
        tileset.tiles[i + 1] = {.size = {20, 20}, .tint = shades[i]};
        grid.set({static_cast<int>(i % 2), static_cast<int>(i / 2)}, {i + 1});
    }
    for (std::size_t last = 0; last < 4; ++last) {
        canvas.tiles(grid, {.tileset = tileset, .right_to_left = last % 2 == 0, .bottom_to_top = last < 2}, {{0, 30}});
        EXPECT_EQ(picture().at(10, 25), shades[last]);
    }
}

TEST_F(Tiles, AnimateAndAreTintedAndBlended) {
    renderer.set_image("sheet", ringed_sheet(white));
    const TileGrid grid = filled({8, 8}, {0, 0}, {0, 0});
    TileLayer layer = layer_of(
        {.tint = {255, 128, 255, 255}, .frames = {{"sheet", {{0, 0}, {8, 8}}, 1}, {"sheet", {{8, 8}, {8, 8}}, 2}}});
    layer.tint = {100, 255, 255, 255};
    canvas.set_clear_color({20, 20, 20, 255});
    const auto shade_at = [&](double seconds, weft::Blend blend = weft::Blend::Alpha) {
        layer.blend = blend;
        canvas.tiles(grid, layer, {}, seconds);
        return picture().at(4, 4);
    };
    EXPECT_EQ(shade_at(0.9), (Color{100, 0, 0, 255}));
    EXPECT_EQ(shade_at(1), (Color{100, 128, 255, 255}));
    EXPECT_EQ(shade_at(3.5, weft::Blend::Additive), (Color{120, 20, 20, 255}));
    EXPECT_THAT(shade_at(2, weft::Blend::Multiply), is_close_to({8, 10, 20, 255}));
}

TEST_F(Tiles, WithYSortLetASpritePassBetweenRowsInEachViewInOneDrawCallEach) {
    renderer.set_image("figure", Image({4, 30}, red));
    TileLayer layer = layer_of({.size = {8, 16}, .tint = translucent});
    layer.y_sort = true;
    TileGrid grid({8, 8});
    for (const int row : {0, 2}) grid.set({0, row}, {1});
    canvas.set_cameras(std::array{weft::CameraView{.center = {0, 132}, .viewport = {{0, 0}, {0.5F, 1}}},
                                  weft::CameraView{.center = {0, 132}, .viewport = {{0.5F, 0}, {0.5F, 1}}}});
    canvas.sprite("figure", {4, 130}, {.pivot = {0.5F, 1}, .y_sort = true});
    canvas.tiles(grid, layer, {{0, 110}});
    const Image image = picture();
    for (const int x : {20, 52}) {
        EXPECT_EQ(image.at(x, 10), red);
        EXPECT_THAT(image.at(x, 25), is_close_to({255, 128, 128, 255}));
    }
    EXPECT_EQ(renderer.stats().draw_calls, 2U);
}

TEST_F(Tiles, CostOnlyWhatIsInView) {
    canvas.set_camera({.center = {4, 4}});
    canvas.tiles(filled({8, 8}, {-200, -200}, {200, 200}), layer_of({}), {});
    EXPECT_TRUE(is_one_colour(picture(), white));
    EXPECT_EQ(renderer.stats().quads, 81U);
}

TEST_F(Tiles, AreDrawnAsTheyWereAtTheCallAndFollowAnEditedTileset) {
    TileGrid grid = filled({8, 8}, {20, 1}, {20, 1});
    TileLayer layer = layer_of({});
    canvas.tiles(grid, layer, {});
    grid.set({0, 0}, {1});
    EXPECT_TRUE(ink().empty());
    layer.tileset.write().tiles[1].offset = {-150, 0};
    canvas.tiles(grid, layer, {});
    EXPECT_EQ(ink(), (Rect{{10, 8}, {8, 8}}));
}

TEST_F(Tiles, AWholeImageReachesAsFarAsItsLatestVersion) {
    const TileLayer layer = layer_of({"tree"});
    for (const int width : {8, 100}) {
        renderer.set_image("tree", Image({width, 8}, green));
        canvas.tiles(filled({8, 8}, {-10, 0}, {-10, 0}), layer, {});
        EXPECT_EQ(ink().size.x, width == 8 ? 0 : 20);
    }
}

TEST_F(Tiles, DrawIntoATargetAndFromOne) {
    canvas.target("map", {8, 8}).tiles(filled({4, 4}, {0, 0}, {1, 0}), layer_of({.tint = green}), {});
    canvas.tiles(filled({8, 8}, {1, 1}, {2, 1}), layer_of({"map"}), {});
    EXPECT_EQ(box_around(green, picture()), (Rect{{8, 8}, {16, 4}}));
}

TEST_F(Tiles, FarTooManyInViewAreSampledInBlocks) {
    TileGrid grid = filled({8, 8}, {0, 0}, {1023, 511});
    canvas.set_camera({.zoom = 1.0F / 512});
    canvas.tiles(grid, layer_of({}), {});
    EXPECT_EQ(box_around(white, picture()), (Rect{{32, 32}, {16, 8}}));
    EXPECT_LE(renderer.stats().quads, 1024U * 512 / 4);
}

TEST_F(Tiles, StopOnceTheyHaveCoveredThePicture256TimesOver) {
    canvas.set_size({512, 512});
    canvas.tiles(filled({0.001F, 0.001F}, {0, 0}, {99, 99}), layer_of({.size = {999, 999}}), {{-99, 600}});
    EXPECT_TRUE(is_one_colour(picture(), white));
    EXPECT_EQ(renderer.stats().quads, 256U);
}

TEST_F(Tiles, AbsurdNumbersNeitherHangNorSpoilTheRest) {
    const TileGrid sound = filled({8, 8}, {-3, -3}, {3, 3});
    for (const float bad : {0.0F, -1.0F, NAN, INFINITY, 1e38F, 1e-38F}) {
        for (const Kind kind : {Kind::Orthogonal, Kind::Isometric, Kind::Staggered}) {
            TileLayer layer = layer_of({.size = {8, 8}});
            layer.y_sort = kind == Kind::Isometric;
            TileGrid grid = sound;
            grid.layout = {kind, bad, false, false, {bad, bad}};
            canvas.tiles(grid, layer, {}, static_cast<double>(bad));
            grid.cell_size = {bad, bad};
            canvas.tiles(grid, layer, {});
            for (const Transform place : {Transform{{bad, bad}}, {{}, bad}, {{}, 0, {bad, bad}}})
                canvas.parallax({{bad, 1}}, [&] { canvas.tiles(sound, layer, place); });
        }
        TileLayer layer = layer_of({.tint = red});
        layer.layer = 1;
        layer.tileset.write().tiles[2] = {.size = {bad, bad}, .offset = {bad, 0}};
        canvas.tiles(sound, layer, {});
        EXPECT_EQ(box_around(red, picture()), (Rect{{0, 0}, {32, 32}})) << bad;
    }
}

TEST_F(Backdrops, RepeatAlongTheAxesThatTheyAreAskedTo) {
    const Image art = speckled({9, 7});
    renderer.set_image("art", art);
    for (int repeats = 0; repeats < 4; ++repeats) {
        const Backdrop backdrop{"art", {{2, 1}, {5, 3}}, {}, (repeats & 1) != 0, (repeats & 2) != 0};
        Image wanted({64, 64}, black);
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x)
                if ((backdrop.repeat_x || x / 5 == 4) && (backdrop.repeat_y || y / 3 == 10))
                    wanted.at(x, y) = art.at(2 + x % 5, 1 + y % 3);
        canvas.backdrop(backdrop, {{20, 30}});
        EXPECT_EQ(picture(), wanted) << repeats;
    }
}

TEST_F(Backdrops, ShowNoSeamsAtAnyZoomTurnOrDistance) {
    renderer.set_image("sheet", ringed_sheet(translucent));
    canvas.set_size({32, 32});
    for (const float zoom : {0.3F, 1.0F, 1.5F, 3.33F}) {
        for (int step = 0; step < 32; ++step) {
            canvas.set_camera(
                {.center = {step < 16 ? 0 : 5e6F, 0}, .zoom = zoom, .rotation = step % 4 == 3 ? 0.4F : 0});
            canvas.backdrop({"sheet", {{8, 8}, {8, 8}}, {}, true, true}, {Vec2{1, 3} * static_cast<float>(step) / 16});
            ASSERT_TRUE(is_one_colour(picture(), {128, 128, 128, 255})) << zoom << " " << step;
        }
    }
}

TEST_F(Backdrops, ABillionRepeatsCostNoMoreThanThePixelsTheyCover) {
    renderer.set_image("dot", Image({1, 1}, green));
    canvas.backdrop({"dot", {}, {1e-9F, 1e-9F}, true, true}, {});
    EXPECT_TRUE(is_one_colour(picture(), green));
    EXPECT_LT(renderer.stats().quads, 64U * 64);
    for (const float bad : {NAN, INFINITY, 1e38F, 0.0F}) {
        canvas.backdrop({"dot", {}, {bad, 1}, true, true}, {});
        canvas.backdrop({"dot", {}, {}, true, true}, {{bad, bad}, 1});
        picture();
        EXPECT_LT(renderer.stats().quads, 2U * 64 * 64) << bad;
    }
}

TEST_F(Parallaxes, MoveTheWorldForEachCameraAndLeaveTheScreenAlone) {
    canvas.set_cameras(std::array{weft::CameraView{.center = {10, 0}, .viewport = {{0, 0}, {1, 0.5F}}},
                                  weft::CameraView{.center = {50, 4}, .viewport = {{0, 0.5F}, {1, 0.5F}}}});
    canvas.parallax({.factor = {0.5F, 1}, .origin = {10, 0}}, [&] {
        canvas.tiles(filled({4, 4}, {0, 0}, {0, 0}), layer_of({.tint = red}), {{10, 0}});
        canvas.rect({{0, 0}, {2, 2}}, {.color = blue, .space = weft::Space::Screen});
    });
    const Image image = picture();
    EXPECT_EQ(box_around(red, image), Rect::from_corners({36, 16}, {12, 48}));
    EXPECT_EQ(image.at(32, 16), red);
    EXPECT_EQ(image.at(12, 44), red);
    EXPECT_EQ(box_around(blue, image), (Rect{{0, 0}, {2, 2}}));
}

TEST_F(Parallaxes, ScrollByPixelsOfTheWindowInAPixelArtView) {
    for (int step = 0; step < 12; ++step) {
        canvas.set_camera({.center = {static_cast<float>(step) / 2, 0}, .zoom = 4, .pixel_art = true});
        canvas.parallax({.factor = {0.5F, 1}}, [&] { canvas.rect({{0, 0}, {1, 1}}, {.color = red}); });
        canvas.rect({{0, 2}, {1, 1}}, {.color = green});
        const Image image = picture();
        EXPECT_EQ(box_around(red, image), (Rect{weft::to_vec2({32 - step, 32}), {4, 4}}));
        EXPECT_EQ(box_around(green, image), (Rect{weft::to_vec2({32 - 2 * step, 40}), {4, 4}}));
    }
}

TEST_F(Parallaxes, AreDarkenedByWhatMultipliesOverThemInAPixelArtView) {
    canvas.set_camera({.center = {3, 0}, .zoom = 4, .pixel_art = true});
    canvas.parallax({.factor = {0, 0}}, [&] { canvas.rect({{-9, -9}, {18, 18}}, {.color = {200, 100, 50, 255}}); });
    canvas.rect({{3, 0}, {1, 1}}, {.color = {128, 255, 0, 255}, .blend = weft::Blend::Multiply});
    const Image image = picture();
    EXPECT_THAT(image.at(33, 33), is_close_to({100, 100, 0, 255}));
    EXPECT_EQ(image.at(31, 33), (Color{200, 100, 50, 255}));
}

TEST_F(ImageIds, AKeyedImageHasNoFringeAndFollowsItsFile) {
    const weft::Assets assets({folder.path()});
    weft::Renderer watcher = weft::Renderer::create(window, assets).value();
    canvas.sprite(with_color_key("art.png", red), {16, 32}, {.scale = {3.3F, 3.3F}});
    canvas.sprite("art.png", {52, 12});
    for (const Color inner : {Color{0, 200, 0, 255}, Color{0, 17, 255, 255}}) {
        Image art = ringed_sheet(inner);
        if (inner.b > 0) art.at(9, 9) = blue; // Changes the file's length.
        ASSERT_TRUE(save_png(art, folder / "art.png"));
        assets.reload_changed();
        const Image image = watcher.capture(canvas).value();
        EXPECT_EQ(image.at(16, 32), inner);
        EXPECT_EQ(box_around(red, image), (Rect{{40, 0}, {24, 24}}));
        for (int x = 0; x < 40; ++x) ASSERT_EQ(image.at(x, 32).r, 0) << x;
    }
}

TEST_F(ImageIds, AnEmbeddedImageNeedsNoFileAndCanBeKeyed) {
    const weft::AssetId embedded = weft::embedded_image(encode_png(ringed_sheet(green)).value());
    canvas.sprite(embedded, {32, 32});
    EXPECT_EQ(ink(), Rect::centered({32, 32}, {24, 24}));
    canvas.sprite(with_color_key(embedded, red), {32, 32});
    EXPECT_EQ(ink(), Rect::centered({32, 32}, {8, 8}));
    canvas.sprite(weft::embedded_image(std::array{std::byte{1}}), {32, 32});
    EXPECT_EQ(picture().at(17, 17), (Color{255, 0, 255, 255}));
}

} // namespace
