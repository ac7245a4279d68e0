#include <weft/ai/path.hpp>
#include <weft/assets/assets.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <cmath>

namespace weft {
namespace {

using testing::ElementsAre;

/// Two rooms, with a door at the top and one at the bottom.
class Rooms : public testing::Test {
protected:
    static constexpr IVec2 near_door{10, 1};
    static constexpr IVec2 far_door{10, 18};
    static constexpr Vec2 west{24, 24};
    static constexpr Vec2 east{296, 24};

    Rooms() {
        PathGrid& rooms = world_.insert_resource(PathGrid({20, 20}));
        rooms.fill({10, 0}, {10, 19}, PathGrid::blocked);
        rooms.open(far_door);
    }

    PathGrid& grid() { return world_.resource<PathGrid>(); }
    Path& path(Entity entity) { return world_.get<Path>(entity); }
    Entity ask(Vec2 from, Vec2 to) {
        return world_.spawn(Transform{from}, Path{.goal = to, .options = {.jump = false}});
    }
    std::uint32_t nodes_to_cross() {
        return static_cast<std::uint32_t>(find_path(grid(), {1, 1}, {18, 1}, {.jump = false}).nodes);
    }
    void limit(std::uint32_t nodes) { world_.insert_resource(PathBudget{nodes}); }
    void tick(std::uint32_t count = 1) {
        for (; count > 0; --count) search_paths(world_);
    }

    World world_;
};

TEST_F(Rooms, APathLeadsFromTheEntityToItsGoalAndThenCostsNothing) {
    const Entity parent = world_.spawn(Transform{{20, 20}});
    const Entity walker = ask({4, 4}, east);
    world_.set_parent(walker, parent);
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Found);
    EXPECT_EQ(path(walker).points.front(), west);
    EXPECT_EQ(path(walker).points.back(), east);
    EXPECT_EQ(path(walker).next, 1U);
    limit(0);
    const Hash settled = world_.hash();
    tick(3);
    EXPECT_EQ(world_.hash(), settled);
    path(walker).goal.reset();
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Idle);
    EXPECT_TRUE(path(walker).points.empty());
}

TEST_F(Rooms, WithoutSmoothingItTurnsAtTheCentresOfCells) {
    grid() = PathGrid::from_rows({"...", "##."});
    const Entity walker = world_.spawn(Transform{{3, 4}}, Path{.goal = Vec2{40, 24}, .smooth = false});
    tick();
    EXPECT_THAT(path(walker).points, ElementsAre(Vec2{3, 4}, Vec2{8, 8}, Vec2{40, 8}, Vec2{40, 24}));
}

TEST_F(Rooms, TheBudgetIsSpentToTheNodeInTheOrderOfAsking) {
    limit(1);
    const Entity late = world_.spawn(Transform{west}, Path{.options = {.jump = false}});
    const std::array<Entity, 3> order{ask(west, east), ask(west, east), late};
    tick();
    path(late).goal = east;
    tick(nodes_to_cross() - 2);
    for (const Entity walker : order) {
        EXPECT_EQ(path(walker).status, PathStatus::Searching);
        tick();
        EXPECT_EQ(path(walker).status, PathStatus::Found);
        tick(nodes_to_cross() - 1);
    }
}

TEST_F(Rooms, AGoalAndAGridThatChangeEveryTickStarveNobody) {
    limit(nodes_to_cross() / 3);
    const Entity chaser = ask(west, east);
    const Entity nagger = ask(west, east);
    const Entity patient = ask(west, east);
    for (int turn = 0; turn < 12; ++turn) {
        path(chaser).goal = east + Vec2{0, turn % 2 == 0 ? 0.0F : 16.0F};
        path(nagger).search_again();
        grid().set_cost({19, 19}, turn % 2);
        tick();
    }
    EXPECT_FALSE(path(chaser).points.empty());
    EXPECT_FALSE(path(patient).points.empty());
}

TEST_F(Rooms, ASaveOrARewindInMidSearchGoesOnToTheSameHashes) {
    limit(nodes_to_cross() / 4);
    grid().set_cost({19, 19}, 200);
    ask(west, east);
    ask(east, west);
    tick();
    grid().open(near_door);
    tick();
    const auto hashes_of = [](World& world) {
        std::vector<Hash> hashes(12);
        for (Hash& hash : hashes) {
            search_paths(world);
            hash = world.hash();
        }
        return hashes;
    };
    const Snapshot snapshot = world_.snapshot();
    const std::array saves{world_to_bytes(world_).value(), world_to_bytes(world_, SaveFormat::Json).value()};
    const std::vector<Hash> unbroken = hashes_of(world_);
    EXPECT_NE(unbroken[0], unbroken[1]);
    world_.restore(snapshot);
    EXPECT_EQ(hashes_of(world_), unbroken);
    for (const std::vector<std::byte>& save : saves) {
        World loaded;
        ASSERT_TRUE(world_from_bytes(loaded, save));
        EXPECT_EQ(hashes_of(loaded), unbroken);
    }
}

TEST_F(Rooms, ADoorThatOpensShortensAPathWhichIsKeptMeanwhile) {
    const Entity walker = ask(west, east);
    tick();
    const std::vector<Vec2> long_way = path(walker).points;
    limit(0);
    grid().open(near_door);
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Searching);
    EXPECT_EQ(path(walker).points, long_way);
    limit(1000);
    tick();
    EXPECT_THAT(path(walker).points, ElementsAre(west, east));
}

TEST_F(Rooms, ADoorThatShutsDropsAPathAtOnceEvenOneStillBeingSought) {
    const Entity walker = ask(west, east);
    const Entity seeker = ask(west, east);
    limit(2 * nodes_to_cross() - 1);
    tick();
    grid().block(far_door);
    limit(1);
    tick();
    EXPECT_TRUE(path(walker).points.empty());
    EXPECT_TRUE(path(seeker).points.empty());
    tick(2);
    EXPECT_EQ(path(walker).status, PathStatus::Unreachable);
    EXPECT_EQ(path(seeker).status, PathStatus::Unreachable);
}

TEST_F(Rooms, AnEditElsewhereKeepsAPathWhoseEndsTouchWalls) {
    const Entity walker = ask({0, 16}, {176, 16});
    tick();
    const std::vector<Vec2> points = path(walker).points;
    ASSERT_FALSE(points.empty());
    limit(0);
    grid().block({19, 19});
    tick();
    EXPECT_EQ(path(walker).points, points);
    grid().block({11, 1});
    tick();
    EXPECT_TRUE(path(walker).points.empty());
}

TEST_F(Rooms, ADoorThatShutsBehindAnEntityLeavesItsPoints) {
    grid().open(near_door);
    const Entity walker = ask(west, east);
    tick();
    world_.get<Transform>(walker).position = {200, 24};
    limit(0);
    grid().block(near_door);
    tick();
    EXPECT_THAT(path(walker).points, ElementsAre(west, east));
}

TEST_F(Rooms, ANewPathDoesNotLeadBackToTheCentreOfTheFirstCell) {
    grid() = PathGrid::from_rows({"....", "###."});
    const Vec2 goal{56, 24};
    const Entity plain = world_.spawn(Transform{{13, 8}}, Path{.goal = goal, .smooth = false});
    const Entity by_a_wall = world_.spawn(Transform{{13, 12}}, Path{.goal = goal, .radius = 8});
    tick();
    EXPECT_THAT(path(plain).points, ElementsAre(Vec2{13, 8}, Vec2{56, 8}, goal));
    EXPECT_EQ(path(by_a_wall).points.at(1), (Vec2{13, 8}));
}

TEST_F(Rooms, APausedEntityIsLeftAloneAndTakesNoneOfTheBudget) {
    limit(nodes_to_cross());
    const Entity sleeper = ask(west, east);
    const Entity awake = ask(west, east);
    world_.add(sleeper, Paused{});
    tick();
    EXPECT_EQ(path(sleeper).status, PathStatus::Idle);
    EXPECT_EQ(path(awake).status, PathStatus::Found);
    world_.remove<Paused>(sleeper);
    tick();
    EXPECT_EQ(path(sleeper).status, PathStatus::Found);
}

TEST_F(Rooms, TheHighestTicketHoldsUpNobody) {
    limit(nodes_to_cross() / 2 + 1);
    const Entity odd = ask(west, east);
    path(odd).request.ticket = UINT64_MAX;
    const Entity other = ask(west, east);
    tick(4);
    EXPECT_EQ(path(odd).status, PathStatus::Found);
    EXPECT_EQ(path(other).status, PathStatus::Found);
}

TEST_F(Rooms, AGoalThatStaysInItsCellNeedsNoSearch) {
    const Entity walker = ask(west, east);
    tick();
    path(walker).next = static_cast<std::uint32_t>(path(walker).points.size());
    EXPECT_TRUE(path(walker).arrived());
    limit(0);
    path(walker).goal = east + Vec2{3, 3};
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Found);
    EXPECT_EQ(path(walker).points.at(path(walker).next), (east + Vec2{3, 3}));
}

TEST_F(Rooms, AnEntityThatLeavesAWallOrASealedRoomIsGivenAPath) {
    grid().block(far_door);
    const Entity walker = ask({168, 24}, east);
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::StartBlocked);
    world_.get<Transform>(walker).position = west;
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Unreachable);
    world_.get<Transform>(walker).position = {200, 24};
    tick();
    EXPECT_EQ(path(walker).status, PathStatus::Found);
}

TEST_F(Rooms, TheSearchOfAnEntityThatDiesGivesWayToTheNext) {
    limit(20);
    const Entity doomed = ask(west, east);
    const Entity next = ask(west, {56, 24});
    tick();
    world_.destroy(doomed);
    tick();
    EXPECT_EQ(path(next).status, PathStatus::Found);
}

TEST_F(Rooms, APathCanUseAnEntitysGridAndSaysWhenThatIsGone) {
    const Entity sky = world_.spawn(PathGrid({20, 20}));
    const Entity bird = world_.spawn(Transform{west}, Path{.goal = east, .grid = sky});
    tick();
    EXPECT_THAT(path(bird).points, ElementsAre(west, east));
    world_.destroy(sky);
    tick();
    EXPECT_EQ(path(bird).status, PathStatus::NoGrid);
}

TEST_F(Rooms, AGridAndAPathCanBeWrittenInPrefabs) {
    const support::ScratchFolder folder;
    folder.put("level.json", R"({"components": {
        "weft::PathGrid": {"cell_size": {"x": 16, "y": 16}, "rows": ["....", ".##.", ".5.."]}}})");
    folder.put("walker.json", R"({"components": {
        "weft::Transform": {"position": {"x": 8, "y": 24}}, "weft::Path": {"goal": {"x": 40, "y": 40}}}})");
    folder.put("bad.json", R"({"components": {
        "weft::PathGrid": {"rows": ["..", ".?"]}}})");
    const Assets assets({folder.path()});
    const Prefabs prefabs(assets);
    const Entity level = prefabs.spawn(world_, AssetId("level.json"));
    const Entity walker = prefabs.spawn(world_, AssetId("walker.json"));
    path(walker).grid = level;
    tick();
    EXPECT_THAT(world_.get<PathGrid>(level).row(2), ElementsAre(1, 5, 1, 1));
    EXPECT_EQ(path(walker).status, PathStatus::Found);
    EXPECT_THAT(prefabs.get(AssetId("bad.json")).error().what(), support::mentions("bad.json:2", "cell 1", "?"));
}

TEST_F(Rooms, NonsenseInTheFieldsGivesAStatus) {
    const float nan = std::nanf("");
    const Entity lost = ask(west, {nan, 0});
    const Entity odd =
        world_.spawn(Transform{west}, Path{.goal = east, .radius = nan, .status = PathStatus{99}, .next = 7});
    tick();
    EXPECT_EQ(path(lost).status, PathStatus::GoalOffMap);
    EXPECT_EQ(path(odd).status, PathStatus::Found);
    grid().cell_size = {0, -1};
    tick();
    EXPECT_EQ(path(odd).status, PathStatus::StartOffMap);
}

TEST_F(Rooms, CellsMissingFromASavedRowAreBlocked) {
    grid() = PathGrid::from_rows({"....", "2222", "...."});
    const std::vector<std::byte> save = world_to_bytes(world_, SaveFormat::Json).value();
    std::string text(reinterpret_cast<const char*>(save.data()), save.size());
    text.replace(text.find("\"2222\""), 6, "\"2\"");
    ASSERT_TRUE(world_from_bytes(world_, std::as_bytes(std::span(text))));
    EXPECT_EQ(find_path(grid(), {3, 0}, {3, 2}).cost, 9);
    grid().open({3, 1});
    EXPECT_THAT(grid().row(1), ElementsAre(2, 0, 0, 1));
    EXPECT_EQ(find_path(grid(), {3, 0}, {3, 2}).cost, 2);
}

} // namespace
} // namespace weft
