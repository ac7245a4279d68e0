#include "area.hpp"

#include <algorithm>

namespace weft::voxel {
namespace {

/// Woods of each kind, near the origin and far from it, and in a world so low that trees scarcely fit.
const std::vector<Area>& woods() {
    static const std::vector<Area> areas = [] {
        std::vector<Area> made;
        const auto add = [&](const Terrain& terrain, Biome biome, IVec2 from) {
            made.emplace_back(terrain, find_biome(terrain, biome, 2 * chunk_side, from), 5);
        };
        add({.seed = 5}, Biome::Forest, {-20, -1});
        add({.seed = 5}, Biome::Forest, {30'000'000, -30'000'000});
        add({.seed = 5}, Biome::Tundra, {});
        add({.seed = 5}, Biome::Desert, {});
        add({.seed = 6, .height = 32, .sea_level = 14}, Biome::Forest, {});
        return made;
    }();
    return areas;
}

/// Whether all of a tree that has this cell must lie in the area.
bool well_inside(const Area& area, IVec3 cell) {
    constexpr int widest_tree = 11;
    return std::min(cell.x, cell.z) >= widest_tree && std::max(cell.x, cell.z) < area.side - widest_tree;
}

std::vector<IVec3> roots_in(const Area& area) {
    std::vector<IVec3> roots = area.all(Kind::Stem);
    std::erase_if(roots, [&](IVec3 cell) { return area.kind(cell - IVec3{0, 1, 0}) != Kind::Earth; });
    return roots;
}

TEST(Trees, NoPartFloats) {
    for (const Area& area : woods()) {
        const std::vector<IVec3> roots = roots_in(area);
        EXPECT_GT(roots.size(), 3U);
        const std::vector<std::uint8_t> rooted = area.flood(
            roots, [&](IVec3 cell) { return area.kind(cell) == Kind::Stem || area.kind(cell) == Kind::Leaves; });
        for (const Kind kind : {Kind::Stem, Kind::Leaves})
            for (const IVec3 cell : area.all(kind))
                if (well_inside(area, cell) && rooted[area.index(cell)] == 0)
                    FAIL() << area.name(cell) << " at " << text_of(cell);
    }
}

TEST(Trees, ThoseOnABorderHaveLeavesOnEverySide) {
    int on_borders = 0;
    for (const Area& area : woods()) {
        for (IVec3 top : roots_in(area)) {
            if (!well_inside(area, top) || area.name(top) == "cactus") continue;
            while (area.kind(top + IVec3{0, 1, 0}) == Kind::Stem) ++top.y;
            on_borders += (top.x + 1) % chunk_side < 2 || (top.z + 1) % chunk_side < 2 ? 1 : 0;
            ASSERT_EQ(area.kind(top + IVec3{0, 1, 0}), Kind::Leaves) << text_of(top);
            for (const Face face : {Face::West, Face::East, Face::North, Face::South}) {
                const IVec3 beside = top + normal_of(face);
                // A spruce is bare just under its top whorl.
                ASSERT_TRUE(area.kind(beside) != Kind::Air || area.kind(beside + IVec3{0, 1, 0}) != Kind::Air)
                    << text_of(beside);
            }
        }
    }
    EXPECT_GT(on_borders, 10);
}

TEST(Trees, CrownsEndAtBordersNoMoreOftenThanElsewhere) {
    struct Tally {
        double leaves = 0;
        double ends = 0;
    };
    for (const int way : {-1, 1}) {
        Tally at_borders;
        Tally elsewhere;
        for (const Area& area : woods()) {
            for (const IVec3 cell : area.all(Kind::Leaves)) {
                for (const IVec3 next : {cell + IVec3{way, 0, 0}, cell + IVec3{0, 0, way}}) {
                    // Trees are scattered by squares of four, so only the edges of those compare fairly.
                    if (!area.contains(next) || (next.x / 4 == cell.x / 4 && next.z / 4 == cell.z / 4)) continue;
                    Tally& tally = column_of(next) == column_of(cell) ? elsewhere : at_borders;
                    ++tally.leaves;
                    tally.ends += area.kind(next) == Kind::Air ? 1 : 0;
                }
            }
        }
        EXPECT_GT(at_borders.leaves, 1000);
        EXPECT_NEAR(at_borders.ends / at_borders.leaves, elsewhere.ends / elsewhere.leaves, 0.08);
    }
}

TEST(Trees, PlantsStandOnTheGround) {
    for (const Area& area : woods()) {
        const std::vector<IVec3> plants = area.all(Kind::Plant);
        EXPECT_FALSE(plants.empty());
        for (const IVec3 cell : plants) ASSERT_EQ(area.kind(cell - IVec3{0, 1, 0}), Kind::Earth) << text_of(cell);
    }
}

} // namespace
} // namespace weft::voxel
