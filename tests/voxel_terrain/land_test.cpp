#include "area.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/text.hpp>
#include <weft/voxel/voxels.hpp>

#include <support/errors.hpp>

#include <algorithm>
#include <climits>
#include <map>
#include <set>

namespace weft::voxel {
namespace {

using support::error_from, support::mentions;

constexpr Terrain usual_land{.seed = 1};
constexpr std::array every_biome{Biome::Sea,    Biome::Beach,  Biome::Plains,   Biome::Forest,
                                 Biome::Desert, Biome::Tundra, Biome::Mountains};

void expect_ground_as_foretold(const Terrain& terrain, IVec2 column) {
    const Area area(terrain, column, 1);
    int whole = 0;
    for (int z = 0; z < area.side; ++z) {
        for (int x = 0; x < area.side; ++x) {
            const Ground ground = area.ground(x, z);
            ASSERT_EQ(area.name({x, 0, z}), "bedrock");
            ASSERT_EQ(ground.biome == Biome::Sea, ground.height < terrain.sea_level);
            whole += area.kind({x, ground.height - 1, z}) == Kind::Earth ? 1 : 0;
            for (int y = ground.height; y < area.height; ++y) {
                const Kind kind = area.kind({x, y, z});
                if (kind == Kind::Earth || (kind == Kind::Water) != (y < terrain.sea_level))
                    FAIL() << area.name({x, y, z}) << " at " << text_of({x, y, z}) << ", over " << ground.height;
            }
        }
    }
    // The rest is the mouths of caves.
    EXPECT_GT(whole, area.side * area.side / 2);
}

void expect_water_held(const Area& area) {
    for (const IVec3 cell : area.all(Kind::Water)) {
        for (const Face face : {Face::West, Face::East, Face::Bottom, Face::North, Face::South}) {
            const IVec3 next = cell + normal_of(face);
            if (area.contains(next) && area.kind(next) != Kind::Water && area.kind(next) != Kind::Earth)
                FAIL() << area.name(next) << " beside the water at " << text_of(cell);
        }
    }
}

/// Of the names in the cells, so that it owes nothing to how a chunk is stored.
Hash hash_of_column(const Terrain& terrain, IVec2 column) {
    Hash hash = 0;
    std::array<std::uint16_t, chunk_volume> cells{};
    for (const Chunk& chunk : natural_land(terrain, column)) {
        std::vector<Hash> names;
        for (const Block block : chunk.palette()) names.push_back(hash_text(block.name()));
        chunk.unpack(cells);
        for (const std::uint16_t cell : cells) hash = hash_combine(hash, names[cell]);
    }
    return hash;
}

TEST(NaturalLand, IsTheSameInAnyOrderOnAnyNumberOfThreads) {
    constexpr std::size_t count = 16;
    const auto make = [](std::size_t index) {
        return natural_land(usual_land, {static_cast<int>(index % 4) - 2, static_cast<int>(index / 4) - 2});
    };
    std::vector<std::vector<Chunk>> expected(count);
    for (std::size_t index = 0; index < count; ++index) expected[index] = make(index);
    for (const unsigned threads : {1U, 2U, 8U}) {
        std::vector<std::vector<Chunk>> made(count);
        JobPool(threads).parallel_for(count, [&](std::size_t turn) {
            const std::size_t index = (turn * 7 + threads) % count;
            made[index] = make(index);
        });
        EXPECT_TRUE(made == expected) << threads << " threads";
    }
}

// Saved worlds hold only their edits. If this fails, the change needs a new Terrain::version, and not new hashes.
TEST(NaturalLand, Version1NeverChanges) {
    const auto hash_of_biomes = [](const Terrain& terrain, IVec2 from) {
        Hash hash = 0;
        for (const Biome biome : every_biome)
            hash = hash_combine(hash, hash_of_column(terrain, find_biome(terrain, biome, 0, from)));
        return to_hex(hash);
    };
    constexpr int edge = max_cell / chunk_side;
    EXPECT_EQ(hash_of_biomes(usual_land, {-3, -1}), "34f29599d7000cc5");
    EXPECT_EQ(hash_of_biomes({.seed = 0xfedcba9876543210U}, {-edge, edge - 1}), "8c0ddc199c7574e8");
    EXPECT_EQ(hash_of_biomes({.seed = 3, .height = 64, .sea_level = 16}, {31'250, 0}), "85f9f24013ae9398");

    Hash map = 0;
    for (int step = 0; step < 10'000; ++step) {
        const Ground ground = natural_ground({.seed = 4, .height = 256}, {step % 100 * 37, step / 100 * -41});
        map = hash_combine(hash_combine(map, static_cast<Hash>(ground.height)), static_cast<Hash>(ground.biome));
    }
    EXPECT_EQ(to_hex(map), "5132a685b040013f");
}

TEST(NaturalLand, EachSeedHasItsOwn) {
    EXPECT_FALSE(natural_land({.seed = 1}, {}) == natural_land({.seed = 2}, {}));
    EXPECT_FALSE(natural_land({.seed = 1}, {}) == natural_land({.seed = 1 + (Hash{1} << 63U)}, {}));
}

TEST(NaturalLand, HasTheGroundThatIsForetold) {
    for (const Biome biome : every_biome) expect_ground_as_foretold(usual_land, find_biome(usual_land, biome));
    expect_ground_as_foretold(usual_land, {max_cell / chunk_side - 1, -max_cell / chunk_side});
}

TEST(NaturalLand, FitsAnyHeightAndSeaLevel) {
    for (const Biome biome : {Biome::Sea, Biome::Mountains}) {
        const IVec2 column = find_biome(usual_land, biome, chunk_side);
        for (const IVec2 size : {IVec2{32, 0}, {32, 1}, {32, 3}, {32, 26}, {32, 32}, {64, 1024}, {1024, 990}}) {
            SCOPED_TRACE(concat("height ", size.x, ", sea level ", size.y));
            expect_ground_as_foretold({.seed = 1, .height = size.x, .sea_level = size.y}, column);
        }
    }
}

TEST(NaturalLand, HasEveryBiomeNearAnyPlaceAndNoneEverywhere) {
    for (const IVec2 middle : {IVec2{}, IVec2{1'000'000'000, -1'000'000'000}}) {
        std::map<Biome, int> counts;
        for (int z = -25; z < 25; ++z)
            for (int x = -25; x < 25; ++x) ++counts[natural_ground(usual_land, middle + IVec2{x, z} * 40).biome];
        for (const Biome biome : every_biome) {
            EXPECT_GT(counts[biome], 25) << static_cast<int>(biome);
            EXPECT_LT(counts[biome], 1000) << static_cast<int>(biome);
        }
    }
}

TEST(NaturalLand, LowlandsMeetWithoutAStepAndMountainsHaveCliffs) {
    int borders = 0;
    int steps_at_borders = 0;
    int cliffs = 0;
    Ground last = natural_ground(usual_land, {-1, 0});
    for (int x = 0; x < 20'000; ++x) {
        const Ground ground = natural_ground(usual_land, {x, 0});
        const int step = math::abs(ground.height - last.height);
        if (ground.biome == Biome::Mountains || last.biome == Biome::Mountains) {
            cliffs += step >= 4 ? 1 : 0;
        } else if (ground.biome != last.biome) {
            ++borders;
            steps_at_borders += step > 1 ? 1 : 0;
        }
        last = ground;
    }
    EXPECT_GT(borders, 200);
    EXPECT_LT(steps_at_borders, borders / 20);
    EXPECT_GT(cliffs, 20);
}

TEST(NaturalLand, UsesEveryBlockThatTheManualListsAndNoOther) {
    std::set<std::string_view> names;
    for (int step = 0; step < 150; ++step)
        for (const Chunk& chunk : natural_land(usual_land, {step * 3, step % 7}))
            for (const Block block : chunk.palette()) names.insert(block.name());
    std::string text;
    for (const std::string_view name : names) text += concat(name, " ");
    EXPECT_EQ(text, "air bedrock birch_leaves birch_log bluebell buttercup cactus coal_ore crystal dirt dry_bush "
                    "gold_ore grass gravel ice iron_ore mushroom oak_leaves oak_log poppy sand sandstone snow "
                    "snowy_grass spruce_leaves spruce_log stone tall_grass water ");
}

TEST(NaturalLand, NoWaterHangsIntoACave) {
    // Beneath a shallow sea, caves run close to the bed.
    for (const Terrain& terrain : {usual_land, Terrain{.seed = 2, .height = 64, .sea_level = 30}}) {
        const Area coast(terrain, find_biome(terrain, Biome::Beach) - IVec2{1, 1}, 3);
        EXPECT_FALSE(coast.all(Kind::Water).empty());
        expect_water_held(coast);
    }
    // Here the sea covers hills, where caves would otherwise open.
    expect_water_held(Area({.seed = 1, .height = 64, .sea_level = 64}, find_biome(usual_land, Biome::Plains, 96), 6));
}

TEST(NaturalLand, CavesLeadFromTheOpenAirDeepDown) {
    const Area area(usual_land, find_biome(usual_land, Biome::Plains, 96), 6);
    std::vector<int> heights;
    std::vector<IVec3> mouths;
    for (int z = 0; z < area.side; ++z) {
        for (int x = 0; x < area.side; ++x) {
            heights.push_back(area.ground(x, z).height);
            if (area.kind({x, heights.back() - 1, z}) == Kind::Air) mouths.push_back({x, heights.back() - 1, z});
        }
    }
    int deepest = 0;
    (void)area.flood(mouths, [&](IVec3 cell) {
        const int depth = heights[area.index({cell.x, 0, cell.z})] - cell.y;
        if (depth <= 0 || area.kind(cell) != Kind::Air) return false;
        deepest = std::max(deepest, depth);
        return true;
    });
    EXPECT_GT(deepest, 25);
    EXPECT_LT(mouths.size(), heights.size() / 20);
}

TEST(NaturalLand, RefusesWhatItCannotMake) {
    EXPECT_THAT(error_from([] { (void)natural_land({.version = 2}, {}); }), mentions("no version 2"));
    EXPECT_THAT(error_from([] { (void)natural_ground({.version = 0}, {}); }), mentions("no version 0"));
    for (const int height : {-32, 0, 100, 1056})
        EXPECT_THAT(error_from([&] { (void)natural_land({.height = height}, {}); }),
                    mentions(concat("height of ", height)));
    EXPECT_THAT(error_from([] { (void)natural_land({}, {0, INT_MIN}); }), mentions("column at 0, -2147483648"));
}

} // namespace
} // namespace weft::voxel
