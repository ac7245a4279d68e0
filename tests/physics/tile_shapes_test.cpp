// Tiles whose shapes are concave, leave their cells, or lie in a grid that is not plain.

#include "../../src/physics/seams.hpp"
#include "drawn.hpp"

namespace {

using physics_test::Lab;
using testing::HasSubstr;
using weft::Body, weft::Box, weft::Collider, weft::Colliders, weft::Entity, weft::IVec2, weft::Random, weft::Rect;
using weft::Tile, weft::TileGrid, weft::TileLayout, weft::TileShape, weft::Vec2;
using LayoutKind = TileLayout::Kind;
namespace math = weft::math;
namespace inner = weft::detail::physics;

const std::vector<Vec2> diamond{{0.5F, 0}, {1, 0.5F}, {0.5F, 1}, {0, 0.5F}};
const std::vector<Vec2> hexagon{{0.5F, 0}, {1, 0.25F}, {1, 0.75F}, {0.5F, 1}, {0, 0.75F}, {0, 0.25F}};

const std::array<TileLayout, 7> layouts{{{},
                                         {.kind = LayoutKind::Isometric},
                                         {.kind = LayoutKind::Staggered},
                                         {.kind = LayoutKind::Staggered, .side = 8, .shift_even = true},
                                         {.kind = LayoutKind::Staggered, .side = 6, .shift_columns = true},
                                         {.skew = {5, 0}},
                                         {.skew = {-7, 3}}}};

TileGrid grid_of(TileShape shape, IVec2 first, IVec2 last, Vec2 cell_size = {16, 16}, const TileLayout& layout = {}) {
    TileGrid grid(cell_size);
    grid.layout = layout;
    grid.set_shape(1, std::move(shape));
    grid.fill(first, last, {1});
    return grid;
}

/// A box that is drawn half a pixel over both sides of a 16-pixel cell.
TileShape overdrawn(bool one_way = false) {
    return {TileShape::solid().polygons, one_way, Rect{{-0.5F, 0}, {17, 16}}};
}

TEST(TileShapes, APictureWithFourDifferentCornersCollidesRightlyInAllEightFlips) {
    // Each corner of the shape is cut off by a different amount: top left, top right, bottom left, bottom right.
    const std::array cuts{0.1F, 0.2F, 0.3F, 0.4F};
    const std::vector<Vec2> points{{0, 0.1F}, {0.1F, 0}, {0.8F, 0}, {1, 0.2F},
                                   {1, 0.6F}, {0.6F, 1}, {0.3F, 1}, {0, 0.7F}};
    for (const Rect picture : {Rect{{}, {16, 16}}, Rect{{0, -48}, {32, 64}}, Rect{{-21, 3}, {50, 10}}}) {
        for (int flips = 0; flips < 8; ++flips) {
            SCOPED_TRACE(testing::Message() << "width " << picture.size.x << ", flips " << flips);
            const Tile tile{1, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
            TileGrid grid = grid_of({.polygons = {points}, .picture = picture}, {}, {-1, -1});
            grid.set({-1, 31}, tile);
            weft::World world;
            world.spawn(weft::Transform{{16, -31 * 16}}, grid);
            const Colliders colliders(world);
            const Vec2 size = tile.transpose ? Vec2{picture.size.y, picture.size.x} : picture.size;
            const Rect covered{{picture.left(), picture.bottom() - size.y}, size};
            for (const IVec2 corner : {IVec2{0, 0}, IVec2{1, 0}, IVec2{0, 1}, IVec2{1, 1}}) {
                IVec2 source{tile.flip_x ? 1 - corner.x : corner.x, tile.flip_y ? 1 - corner.y : corner.y};
                if (tile.transpose) source = {source.y, source.x};
                const float cut = cuts.at(static_cast<std::size_t>(source.y) * 2 + static_cast<std::size_t>(source.x));
                const Vec2 from = covered.position + to_vec2(corner) * size;
                const auto hit = colliders.cast_ray(from, covered.center());
                ASSERT_TRUE(hit);
                EXPECT_NEAR(hit->distance, cut * length(size) / 2, 0.01);
                EXPECT_EQ(hit->cell, (IVec2{-1, 31}));
                EXPECT_TRUE(colliders.at(lerp(from, covered.center(), cut - 0.01F)).empty());
                EXPECT_EQ(colliders.at(lerp(from, covered.center(), cut + 0.01F)).at(0).cell, hit->cell);
            }
        }
    }
}

/// Random tiles, and the same as separate polygons.
struct Jumble {
    Jumble(Random& random, const TileLayout& layout, bool overhang, bool sixths) {
        grid.layout = layout;
        const Rect cell{{}, grid.cell_size};
        grid.set_shape(1, TileShape::solid());
        grid.set_shape(2, {{layout.side > 0 ? hexagon : diamond}});
        grid.set_shape(3, {{physics_test::scribble(random, true)}});
        grid.set_shape(4, {{physics_test::scribble(random, false), diamond}, false, cell});
        if (overhang) {
            grid.set_shape(5, overdrawn());
            grid.set_shape(6, {{physics_test::scribble(random, true)}, false, Rect{{-8, -32}, {32, 48}}});
        }
        for (int place = 0; place < 6 * 6; ++place) {
            const IVec2 at{place % 6 - 3, place / 6 - 3};
            const Tile tile{static_cast<std::uint32_t>(random.range(1, 12)), random.chance(0.5F), random.chance(0.5F),
                            random.chance(0.5F), static_cast<std::uint8_t>(sixths ? random.range(0, 8) : 0)};
            grid.set(at, tile);
            const TileShape* shape = grid.shape(tile.id);
            if (shape == nullptr) continue;
            const weft::LaidPicture laid = lay(tile, shape->picture.value_or(cell).moved(grid.box_of(at).position));
            for (std::vector<Vec2> points : shape->polygons) {
                for (Vec2& point : points) point = laid.point(point);
                drawing.polygons.push_back({points, at});
            }
        }
    }

    TileGrid grid;
    physics_test::Drawing drawing;
};

TEST(TileShapes, PointsAndRaysFindWhatBruteForceDoesInEveryLayout) {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 4 * layouts.size(); ++seed) {
        SCOPED_TRACE(seed);
        Random random = Random::seeded(seed);
        const Jumble jumble(random, layouts[seed / 4], seed % 2 == 1, seed % 4 >= 2);
        weft::World world;
        world.spawn(weft::Transform{}, jumble.grid);
        hits += jumble.drawing.expect_alike(Colliders(world), random, {}, 70, 60);
    }
    EXPECT_GT(hits, 500);
}

TEST(TileShapes, EveryFaceHasSolidBehindItAndNoneInFront) {
    for (std::uint64_t seed = 0; seed < 2 * layouts.size(); ++seed) {
        SCOPED_TRACE(seed);
        Random random = Random::seeded(seed);
        const Jumble jumble(random, layouts[seed / 2], seed % 2 == 1, seed % 4 == 3);
        inner::FormData data;
        inner::Form form;
        ASSERT_EQ(make_form(weft::Tiles{}, {}, &jumble.grid, &data, form), "");
        int faces = 0;
        each_face(form, {{-200, -200}, {200, 200}}, [&](const inner::Face& face) {
            if (length(face.to - face.from) < 1) return;
            ++faces;
            const inner::Vec2d middle = face.from + (face.to - face.from) * 0.47;
            EXPECT_TRUE(jumble.drawing.holds(narrow(middle - face.normal() * 5e-4)));
            EXPECT_FALSE(jumble.drawing.holds(narrow(middle + face.normal() * 5e-4)));
        });
        EXPECT_GT(faces, 20);
    }
}

TEST(TileShapes, NothingCatchesWhereTilesOverlapOrMeetInAnyLayout) {
    const auto slide_on = [](const TileGrid& grid, Vec2 at, Vec2 along = {1, 0}) {
        physics_test::expect_nothing_to_catch([&](Lab& lab) { lab.spawn(at, grid); }, along);
    };
    slide_on(grid_of(overdrawn(), {0, 0}, {40, 1}), {});
    slide_on(grid_of(overdrawn(true), {0, 0}, {40, 0}), {});
    slide_on(grid_of({TileShape::solid().polygons, false, Rect{{0, -48}, {32, 64}}}, {0, 0}, {40, 0}), {0, 48});
    slide_on(grid_of({{{{0, 0}, {1, 0}, {1, 1}, {0.5F, 0.2F}, {0, 1}}}}, {0, 0}, {40, 0}), {});
    slide_on(grid_of(TileShape::solid(), {-1, 0}, {40, 2}, {16, 16}, {.skew = {5, 0}}), {});
    slide_on(grid_of({{diamond}}, {0, 0}, {40, 2}, {32, 16}, {.kind = LayoutKind::Isometric}), {-16, 0},
             normalize(Vec2{2, 1}));
}

TEST(TileShapes, AFieldOfHexagonsFarFromTheOriginHasOnlyItsRim) {
    constexpr int far = TileGrid::max_cell - 9;
    const TileGrid grid =
        grid_of({{hexagon}}, {far, -far}, {far + 4, 3 - far}, {14.1F, 16.4F}, {LayoutKind::Staggered, 8.2F});
    inner::FormData data;
    inner::Form form;
    ASSERT_EQ(make_form(weft::Tiles{}, {}, &grid, &data, form), "");
    int faces = 0;
    each_face(form, {{-1e9, -1e9}, {1e9, 1e9}}, [&](const inner::Face&) { ++faces; });
    EXPECT_EQ(faces, 4 * (5 + 4) - 2);
}

TEST(TileShapes, AnEditOfATallTileOrOfTheLayoutCountsAtOnce) {
    Lab lab;
    const Entity map =
        lab.spawn({}, grid_of({TileShape::solid().polygons, false, Rect{{0, -48}, {32, 64}}}, {0, 1}, {0, 1}));
    lab.floor(100);
    const Entity crate = lab.spawn({26, -37}, Body{}, Collider{Box{{10, 10}}});
    lab.run(60);
    ASSERT_TRUE(lab.asleep(crate));
    EXPECT_NEAR(lab.position(crate).y, -37, 0.5);
    lab.world.get<TileGrid>(map).set({0, 1}, {.id = 1, .transpose = true});
    lab.run(60);
    EXPECT_NEAR(lab.position(crate).y, -5, 0.5);
    lab.world.get<TileGrid>(map).layout.skew.x = 40;
    lab.run(60);
    EXPECT_NEAR(lab.position(crate).y, 95, 0.5);
}

TEST(TileShapes, ABodyInsideWhatOverhangsIsPushedOut) {
    Lab lab({.gravity = {}});
    lab.spawn({}, grid_of({TileShape::solid().polygons, false, Rect{{0, -48}, {32, 64}}}, {}, {}));
    const Entity body = lab.spawn({25, -20}, Body{.linear_damping = 5}, Collider{Box{{4, 4}}});
    lab.run(60);
    EXPECT_LT(distance(lab.position(body), {34, -20}), 1);
}

TEST(TileShapes, ABadPolygonIsLeftOutAloneAndReportedOnce) {
    const std::vector<Vec2> square = TileShape::solid().polygons[0];
    const std::vector<std::pair<TileShape, const char*>> shapes{
        {{{{{0, 0}, {1, 1}}, square}}, "tile 2 has no area"},
        {{{square, {{0, 0}, {1, 0}, {math::infinity, 1}}}}, "tile 2 has a point that is NaN"},
        {{{square, {{0, 0}, {1, 0}, {0, 66}}, {}}}, "(2 polygons are left out in all)"},
        {{{square, std::vector<Vec2>(9000)}}, "beyond 8192 points"},
        {{{square}, false, Rect{}}, "picture whose size"}};
    for (const auto& [shape, cause] : shapes) {
        Lab lab;
        TileGrid grid = grid_of(TileShape::solid(), {}, {});
        grid.set_shape(2, shape);
        grid.set({3, 0}, {2});
        lab.spawn({}, grid);
        const Entity on_good = lab.spawn({8, -5}, Body{}, Collider{Box{{10, 10}}});
        const Entity on_bad = lab.spawn({56, -5}, Body{}, Collider{Box{{10, 10}}});
        lab.run(20);
        EXPECT_NEAR(lab.position(on_good).y, -5, 0.5);
        EXPECT_EQ(lab.position(on_bad).y < 0, !shape.picture);
        ASSERT_EQ(lab.faults.size(), 1U);
        EXPECT_THAT(lab.faults[0].message, testing::AllOf(HasSubstr("leaves out part of entity"), HasSubstr(cause)));
    }
}

TEST(TileShapes, ALayoutThatIsNotSoundIsReported) {
    const float nan = math::infinity * 0;
    for (const TileLayout& layout :
         {TileLayout{.skew = {16, 16}}, TileLayout{.skew = {nan, 0}}, TileLayout{LayoutKind{9}},
          TileLayout{LayoutKind::Staggered, -16}, TileLayout{LayoutKind::Staggered, math::infinity}}) {
        Lab lab;
        lab.spawn({}, grid_of(TileShape::solid(), {}, {3, 3}, {16, 16}, layout));
        lab.crate({});
        lab.run(2);
        ASSERT_EQ(lab.faults.size(), 1U);
        EXPECT_THAT(lab.faults[0].message, HasSubstr("layout"));
    }
}

} // namespace
