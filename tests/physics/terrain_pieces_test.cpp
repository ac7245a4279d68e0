// Terrain against brute force, below the solver, where every normal and gap can be seen.

#include "../../src/physics/terrain.hpp"

#include <weft/core/random.hpp>

#include <gtest/gtest.h>

#include <deque>

namespace {

using namespace weft::detail::physics;
using weft::Geometry, weft::IVec2, weft::Random, weft::Tile, weft::TileGrid, weft::TileShape, weft::Vec2;
namespace math = weft::math;

constexpr float piece_margin = 2;
constexpr float piece_slop = 0.5F;
constexpr auto any_hit = [](const Piece&, const Hit&) { return true; };

/// Keeps the data that forms point to.
struct Forms {
    Form make(const Geometry& shape, const Pose& pose = {}, const TileGrid* grid = nullptr) {
        Form form;
        EXPECT_EQ(make_form(shape, pose, grid, &data.emplace_back(), form), "");
        return form;
    }

    Form any_body(Random& random, Vec2 position, float upright) {
        const Vec2 size = {random.range(2.0F, 40.0F), random.range(2.0F, 40.0F)};
        const std::array<Geometry, 5> shapes{weft::Box{size}, weft::Box{.size = size, .rounding = 0.9F},
                                             weft::Circle{size.x / 2}, weft::Capsule{{0, -size.y}, {}, size.x / 4},
                                             weft::Polygon{{{}, {size.x, 0}, {size.x / 3, -size.y}}}};
        const Geometry& shape = random.pick(shapes);
        return make(shape, {position, turn_of(random.chance(0.5F) ? upright : random.range(-4.0F, 4.0F))});
    }

    std::deque<FormData> data;
};

/// Terrain, and the same as separate convex forms.
struct Land {
    Form terrain;
    std::vector<Form> pieces;

    [[nodiscard]] float least_gap(const Form& form) const {
        float least = piece_margin;
        for (const Form& piece : pieces) {
            // A margin of 0 keeps the contacts of corner with corner.
            for (const float within : {0.0F, piece_margin})
                if (const Manifold touch = collide(piece, form, within); touch.count > 0)
                    least = math::min(least, touch.gaps[touch.deepest()]);
        }
        return least;
    }
};

Land random_tiles(Random& random, Forms& forms, const Pose& pose) {
    TileGrid grid({random.range(8.0F, 30.0F), random.range(8.0F, 30.0F)});
    grid.set_shape(1, TileShape::solid());
    grid.set_shape(2, TileShape::slope(0, 1));
    grid.set_shape(3, TileShape::slope(0.5F, 0.5F));
    grid.set_shape(4, TileShape::slope(1 / 3.0F, 2 / 3.0F));
    grid.set_shape(5, {{{{0, 0}, {0.3F, 0}, {0.3F, 1}, {0, 1}}, {{0.3F, 0.6F}, {0.3F, 1}, {1, 1}, {1, 0.6F}}}});
    grid.set_shape(6, {{{{0.5F, 0}, {1, 0.5F}, {0.5F, 1}, {0, 0.5F}}, {{0, 0.7F}, {1, 0.7F}, {1, 1}, {0, 1}}}});
    Land land;
    for (int place = 0; place < 14 * 14; ++place) {
        if (!random.chance(0.3F)) continue;
        const IVec2 cell{place % 14 - 7, place / 14 - 7};
        const auto id = static_cast<std::uint32_t>(math::max(random.range(-3, 7), 1));
        const Tile tile{id, random.chance(0.5F), random.chance(0.5F), random.chance(0.5F)};
        grid.set(cell, tile);
        for (std::vector<Vec2> points : grid.shape(id)->polygons) {
            for (Vec2& point : points) {
                if (tile.transpose) point = {point.y, point.x};
                point = {tile.flip_x ? 1 - point.x : point.x, tile.flip_y ? 1 - point.y : point.y};
                point = (to_vec2(cell) + point) * grid.cell_size;
            }
            land.pieces.push_back(forms.make(weft::Polygon{points}, pose));
        }
    }
    land.terrain = forms.make(weft::Tiles{}, pose, &grid);
    return land;
}

Land random_chain(Random& random, Forms& forms, const Pose& pose) {
    weft::Chain chain{.loop = random.chance(0.5F)};
    float radius = 100;
    for (int i = 0; i < 61; ++i) {
        radius = math::clamp(radius + random.range(-12.0F, 12.0F), 60, 140);
        chain.points.push_back(weft::direction(static_cast<float>(i) / 10) * radius);
    }
    Land land{forms.make(chain, pose), {}};
    for (std::size_t i = chain.loop ? 0 : 1; i < 61; ++i)
        land.pieces.push_back(forms.make(weft::Segment{chain.points[(i + 60) % 61], chain.points[i]}, pose));
    return land;
}

/// Calls `check` with rough terrain, a body that is clear of it, and a motion.
void each_throw(const std::function<void(const Land&, const Form& body, Vec2 motion, Random&)>& check) {
    // The later seeds catch forms in a chain's sharp corners, and ones that graze a joint first.
    for (const std::uint64_t seed : {0U, 1U, 2U, 3U, 4U, 6U, 8U, 10U, 13U, 57U, 255U, 317U, 321U}) {
        Random random = Random::seeded(seed);
        Forms forms;
        const float angle = seed % 4 < 2 ? 0 : random.range(-3.0F, 3.0F);
        const Pose pose{random.in_circle(500), turn_of(angle)};
        const Land land = seed % 2 == 0 ? random_tiles(random, forms, pose) : random_chain(random, forms, pose);
        for (int attempt = 0; attempt < 100; ++attempt) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", attempt " << attempt);
            const Vec2 start = pose.to_world(random.in_circle(200));
            const Form body = attempt % 5 == 0 ? Form{.pose = {start}} : forms.any_body(random, start, angle);
            const Vec2 motion = random.in_circle(400);
            if (land.least_gap(body) >= piece_margin) check(land, body, motion, random);
        }
    }
}

TEST(TerrainPieces, ASweepStopsWhereTheFirstSeparatePieceWouldStopIt) {
    int hits = 0;
    each_throw([&](const Land& land, const Form& body, Vec2 motion, Random& random) {
        const float skin = random.chance(0.5F) ? 0 : piece_slop;
        float expected = 1;
        for (const Form& piece : land.pieces)
            if (const auto hit = sweep(piece, body, motion, skin)) expected = math::min(expected, hit->fraction);
        const auto found = sweep_pieces(land.terrain, body, motion, skin, any_hit);
        EXPECT_NEAR((found ? found->hit.fraction : 1) * length(motion), expected * length(motion), 0.05);
        hits += found ? 1 : 0;
    });
    EXPECT_GT(hits, 200);
}

TEST(TerrainPieces, AShallowOverlapIsAlwaysFeltAndNeverOverstated) {
    each_throw([&](const Land& land, const Form& body, Vec2 motion, Random&) {
        const auto found = sweep_pieces(land.terrain, body, motion, 0, any_hit);
        if (!found || bulk_of(body).inner < 1) return;
        const Form sunk = body.moved(motion * found->hit.fraction - found->hit.normal * 0.7F);
        float least = piece_margin;
        collide_pieces(land.terrain, sunk, piece_margin, [&](const Piece&, const Manifold& manifold) {
            least = math::min(least, manifold.gaps[manifold.deepest()]);
        });
        EXPECT_GT(least, -0.8F);
        if (land.least_gap(sunk) < -0.6F) {
            EXPECT_LT(least, -0.5F);
        }
    });
}

TEST(TerrainPieces, ANeedleThatPiercesAWallJustUnderItsTopIsPushedBack) {
    Forms forms;
    TileGrid grid;
    grid.set_shape(1, TileShape::solid());
    grid.set({0, 0}, {1});
    const Form needle = forms.make(weft::Polygon{{{-30, 0.6F}, {-30, -3}, {1, 0.6F}}});
    for (const Form& terrain :
         {forms.make(weft::Tiles{}, {}, &grid), forms.make(weft::Chain{{{16, 0}, {}, {0, 16}}})}) {
        float gap = piece_margin;
        collide_pieces(terrain, needle, piece_margin, [&](const Piece&, const Manifold& manifold) {
            gap = math::min(gap, manifold.gaps[manifold.deepest()]);
        });
        EXPECT_LT(gap, -0.5F);
        EXPECT_GT(gap, -1.01F);
    }
}

TEST(TerrainPieces, ASpinningBodyIsStoppedBeforeItSinksIn) {
    each_throw([&](const Land& land, const Form& body, Vec2 motion, Random& random) {
        const Bulk bulk = bulk_of(body);
        if (bulk.inner == 0) return;
        const Path path{body.pose.position + bulk.center, motion, random.range(-0.7F, 0.7F)};
        const auto found = impact_with_pieces(land.terrain, body, path, piece_slop, any_hit);
        const Vec2 gone = motion * (found ? found->hit.fraction : 1);
        for (const Form& piece : land.pieces) EXPECT_FALSE(sweep(piece, {.pose = {path.center}}, gone, 0));
    });
}

/// A straight surface of many pieces through the origin of its terrain.
struct Surface {
    Form terrain;
    Vec2 normal;
};

std::vector<Surface> surfaces(Forms& forms, const Pose& pose) {
    std::vector<Surface> all;
    const auto add = [&](Vec2 normal, const std::function<Tile(int x, int y)>& tile_at) {
        TileGrid grid({16, 12});
        grid.set_shape(1, TileShape::solid());
        grid.set_shape(2, TileShape::slope(0, 1));
        grid.set_shape(3, TileShape::slope(0.5F, 0.5F));
        for (std::uint32_t third = 0; third < 3; ++third)
            grid.set_shape(4 + third,
                           TileShape::slope(static_cast<float>(third) / 3, static_cast<float>(third + 1) / 3));
        grid.set_shape(7, TileShape::platform());
        for (int y = -24; y < 24; ++y)
            for (int x = -24; x < 24; ++x) grid.set({x, y}, tile_at(x, y));
        all.push_back({forms.make(weft::Tiles{}, pose, &grid), turned(normalize(normal), pose.turn)});
    };
    const auto solid_if = [](bool solid) { return Tile{solid ? 1U : 0U}; };
    add({0, -1}, [&](int, int y) { return solid_if(y == 0); });
    add({0, 1}, [&](int, int y) { return solid_if(y < 0); });
    add({-1, 0}, [&](int x, int) { return solid_if(x >= 0); });
    add({1, 0}, [&](int x, int) { return solid_if(x == -1); });
    // Whole tiles among halves and triangles that are turned over, and among one-way tiles.
    add({0, -1}, [&](int x, int y) {
        return y == 0 ? Tile{static_cast<std::uint32_t>(x + 24) % 3 + 1, x % 2 == 0, true} : Tile{};
    });
    add({0, -1}, [&](int x, int y) { return y == 0 ? Tile{x % 3 == 0 ? 1U : 7U} : Tile{}; });
    add({-12, -16}, [&](int x, int y) { return x + y == -1 ? Tile{2} : solid_if(x + y > -1); });
    add({12, 16}, [&](int x, int y) { return x + y == -1 ? Tile{2, true, true} : solid_if(x + y < -1); });
    add({-12, -48}, [&](int x, int y) {
        const int top = 7 - (x + 24) / 3;
        return y == top ? Tile{4 + static_cast<std::uint32_t>(x + 24) % 3} : solid_if(y > top);
    });

    weft::Chain chain;
    for (int i = -50; i <= 50; ++i)
        chain.points.push_back(Vec2{8, 3} * (static_cast<float>(i) + (i % 3 == 0 ? 0.875F : 0)));
    for (const float side : {-1.0F, 1.0F})
        all.push_back({forms.make(chain, pose), turned(normalize(Vec2{3, -8}) * side, pose.turn)});
    return all;
}

TEST(TerrainPieces, AStraightSurfaceHasNoSeams) {
    Random random = Random::seeded(3);
    for (const Pose& pose : {Pose{}, Pose{{3000, -2000}, turn_of(0.6F)}}) {
        Forms forms;
        int number = 0;
        for (const auto& [terrain, normal] : surfaces(forms, pose)) {
            ++number;
            for (int attempt = 0; attempt < 60; ++attempt) {
                SCOPED_TRACE(testing::Message() << "surface " << number << ", attempt " << attempt);
                const Vec2 along = perpendicular(normal);
                const Vec2 above = pose.position + along * random.range(-60.0F, 60.0F) + normal * 100;
                const Form high = forms.any_body(random, above, angle_of(along));
                const auto landing = sweep_pieces(terrain, high, normal * -200, 0, any_hit);
                ASSERT_TRUE(landing);
                const float gap = random.range(-0.2F, 0.45F);
                const Form body = high.moved(normal * (gap - 200 * landing->hit.fraction));

                float least = piece_margin;
                collide_pieces(terrain, body, piece_margin, [&, up = normal](const Piece&, const Manifold& manifold) {
                    EXPECT_LT(distance(manifold.normal, up), 2e-4F);
                    least = math::min(least, manifold.gaps[manifold.deepest()]);
                });
                EXPECT_NEAR(least, gap, 0.06);

                const Vec2 motion = along * random.range(-150.0F, 150.0F);
                EXPECT_FALSE(sweep_pieces(terrain, body, motion, piece_slop, any_hit));
                EXPECT_FALSE(impact_with_pieces(terrain, body, {body.pose.position, motion}, piece_slop, any_hit));
            }
        }
    }
}

TEST(TerrainPieces, NoRaySlipsThroughAJoint) {
    Random random = Random::seeded(4);
    Forms forms;
    const Pose pose{{70, 20}, turn_of(0.3F)};
    // Tiles that touch only at their corners, and a zigzag through the same points.
    TileGrid grid({10.1F, 7.3F});
    grid.set_shape(1, TileShape::solid());
    weft::Chain chain;
    for (int i = -60; i < 60; ++i) {
        grid.set({i, i}, {1});
        chain.points.push_back(grid.cell_size * static_cast<float>(i));
        chain.points.push_back(grid.cell_size * to_vec2(IVec2{i + 1, i}));
    }
    for (const Pose& place : {Pose{}, pose}) {
        for (const Form& terrain : {forms.make(weft::Tiles{}, place, &grid), forms.make(chain, place)}) {
            for (int attempt = 0; attempt < 500; ++attempt) {
                const Vec2 joint = place.to_world(grid.cell_size * static_cast<float>(random.range(-20, 20)));
                const Vec2 way = turned(Vec2{random.range(1.0F, 300.0F), random.range(-300.0F, -1.0F)}, place.turn) *
                                 (attempt % 2 == 0 ? 1.0F : -1.0F);
                const auto found = sweep_pieces(terrain, {.pose = {joint - way}}, way * 2, 0, any_hit);
                ASSERT_TRUE(found) << attempt;
                EXPECT_LT(distance(found->hit.point, joint), 0.05F);
            }
        }
    }
}

} // namespace
