#include <weft/core/shared.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/recording.hpp>

#include "support/captured_warnings.hpp"

#include <gmock/gmock.h>

#include <map>
#include <variant>

namespace edit_test {

struct Health {
    int current = 10;
    int most = 10;
};

struct Hoard {
    std::map<std::string, std::vector<int>> chests;
    std::variant<int, Health> guard;
    std::optional<float> luck;
    weft::Shared<std::vector<int>> map;
};

struct Score {
    int points = 0;
};

struct Wired {
    int* wire = nullptr;
    int volts = 0;
};

namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;
using weft::Edit, weft::Entity, weft::FieldRef, weft::type_of;

template <class T>
Edit set(FieldRef field, const T& value) {
    return Edit::set(std::move(field), weft::value_of(value));
}

weft::TickInput input_of(const Edit& edit) {
    return {.messages = {weft::Message::from(weft::value_of(edit))}};
}

struct Game {
    explicit Game(const weft::SimulationOptions& options = {}) : simulation(options) {
        world.insert_resource(Score{});
        simulation.add_system(weft::Phase::Input, [](weft::Query<const Health> all, Score& score) {
            for (auto [entity, health] : all) score.points += health.current;
        });
    }

    [[nodiscard]] FieldRef current() const { return {hero, "edit_test::Health", {"current"}}; }
    void tick(const Edit& edit) { simulation.tick(input_of(edit)).value(); }

    weft::Simulation simulation;
    weft::World& world = simulation.world();
    Entity hero = world.spawn(Health{});
};

TEST(Edit, IsMadeBeforeTheTicksFirstSystem) {
    Game game({.check_determinism = true});
    game.tick(set(game.current(), 3));
    EXPECT_EQ(game.world.resource<Score>().points, 3);
    game.tick(set({{}, "edit_test::Score", {"points"}}, 100));
    EXPECT_EQ(game.world.resource<Score>().points, 103);
}

TEST(Edit, ReachesIntoEveryKindOfContainer) {
    Game game;
    Hoard hoard{{{"old", {1, 2}}}, Health{}, 0.5F};
    hoard.map.write() = {7};
    game.world.add(game.hero, hoard);
    const auto at = [&](std::vector<std::string> path) {
        return FieldRef{game.hero, "edit_test::Hoard", std::move(path)};
    };
    game.tick(set(at({"chests", "old", "1"}), 5));
    game.tick(set(at({"guard", "1", "most"}), 6));
    game.tick(set(at({"luck", "0"}), 0.25F));
    game.tick(set(at({"map", "0", "0"}), 8));

    const Hoard& now = game.world.get<const Hoard>(game.hero);
    EXPECT_THAT(now.chests.at("old"), ElementsAre(1, 5));
    EXPECT_EQ(std::get<Health>(now.guard).most, 6);
    EXPECT_EQ(now.luck, 0.25F);
    EXPECT_THAT(*now.map, ElementsAre(8));
    EXPECT_THAT(*hoard.map, ElementsAre(7));
    EXPECT_EQ(weft::read_field(game.world, at({"chests", "old", "1"}))->as_int(), 5);
    EXPECT_FALSE(weft::read_field(game.world, at({"guard", "0"})));
    EXPECT_EQ(to_string(at({"chests", "old", "1"})), "0v1 edit_test::Hoard.chests.old[1]");
}

TEST(Edit, AddsRemovesAndDestroysInSightOfObservers) {
    Game game;
    std::vector<std::string> seen;
    for (const auto& [change, word] : {std::pair(weft::Change::Add, "add "), std::pair(weft::Change::Replace, "set "),
                                       std::pair(weft::Change::Remove, "remove ")})
        game.world.observe<Health>(change, [&seen, prefix = word](weft::World&, Entity, Health& health) {
            seen.push_back(prefix + std::to_string(health.current));
        });
    game.tick(set(game.current(), 3));
    game.tick(Edit::remove(game.hero, type_of<Health>()));
    game.tick(Edit::add(game.hero, type_of<Health>()));
    game.tick(Edit::destroy(game.hero));
    EXPECT_THAT(seen, ElementsAre("set 3", "remove 3", "add 10", "remove 10"));
    EXPECT_FALSE(game.world.alive(game.hero));
}

TEST(Edit, IsSeenByChangeTracking) {
    Game game;
    const weft::Hash before = game.world.hash();
    const weft::Snapshot earlier = game.world.snapshot();
    ASSERT_TRUE(weft::apply_edit(game.world, set(game.current(), 3)));
    EXPECT_NE(game.world.hash(), before);
    game.world.restore(earlier);
    EXPECT_EQ(game.world.get<const Health>(game.hero).current, 10);
}

TEST(Edit, SetsTheKnownFieldsOfATypeThatIsNotReflected) {
    Game game;
    int socket = 0;
    game.world.add(game.hero, Wired{&socket});
    game.tick(set({game.hero, "edit_test::Wired", {"volts"}}, 9));
    EXPECT_THAT(game.world.get<const Wired>(game.hero), testing::FieldsAre(&socket, 9));
}

TEST(Edit, OneThatIsStaleOrDamagedIsDroppedWithAWarning) {
    Game game;
    Game untouched;
    Edit cut_short = set(game.current(), 3);
    cut_short.value.pop_back();
    const std::vector<std::pair<Edit, std::string>> faults{
        {set({Entity::from_parts(0, 2), "edit_test::Health", {"current"}}, 3), "the entity is not alive"},
        {set({game.hero, "edit_test::Hoard", {}}, Hoard{}), "the entity has no such component"},
        {set({{}, "Nothing", {}}, 3), "there is no such resource"},
        {set({game.hero, "edit_test::Health", {"mana"}}, 3), "there is no such field"},
        {set(game.current(), 3.0F), "it is a i32, and the edit has a f32"},
        {cut_short, "its value is damaged"},
        {set({{}, "weft::Time", {"tick"}}, weft::Tick{9}), "the simulation sets it"},
        {Edit::add(game.hero, type_of<weft::Parent>()), "only through set_parent"},
        {Edit::add(game.hero, type_of<Health>()), "has one already"},
        {Edit{weft::EditKind::Add, {game.hero, "Nothing"}}, "no such type"},
        {Edit::destroy({}), "the entity is not alive"},
    };
    support::CapturedWarnings warnings;
    for (const auto& [edit, cause] : faults) {
        game.tick(edit);
        untouched.simulation.tick().value();
        EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr(cause)));
    }
    weft::TickInput torn = input_of(cut_short);
    torn.messages[0].bytes.resize(5);
    EXPECT_TRUE(game.simulation.tick(torn));
    untouched.simulation.tick().value();
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("damaged")));
    EXPECT_EQ(game.world.hash(), untouched.world.hash());
}

TEST(Edit, ASimulationCanRefuseThemAll) {
    Game game;
    support::CapturedWarnings warnings;
    weft::accept_edits(game.simulation, false);
    game.tick(set(game.current(), 3));
    EXPECT_EQ(game.world.get<const Health>(game.hero).current, 10);
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("accepts none")));

    game.simulation.view().resource<weft::Messages>().send(set(game.current(), 3));
    weft::TickInput input;
    game.simulation.take_input(input);
    EXPECT_THAT(input.messages, IsEmpty());
}

TEST(Edit, AReplayFileCarriesItAndPrintsIt) {
    Game game;
    weft::ReplayRecorder recorder(game.simulation, {"Game"});
    for (const weft::TickInput& input : {weft::TickInput{}, input_of(set(game.current(), 321)), weft::TickInput{}})
        recorder.tick(input).value();
    const weft::Replay replay = weft::replay_from_bytes(weft::replay_to_bytes(recorder.replay()).value()).value();
    EXPECT_THAT(weft::replay_to_json(replay),
                testing::AllOf(HasSubstr("weft::Edit"), HasSubstr("\"current\""), HasSubstr("\"321\"")));

    Game again;
    auto player = weft::ReplayPlayer::begin(again.simulation, replay, {"Game"}).value();
    EXPECT_THAT(player.differences(), IsEmpty());
    while (!player.finished()) ASSERT_TRUE(player.tick());
    EXPECT_EQ(again.world.resource<Score>().points, 10 + 2 * 321);
    EXPECT_EQ(again.world.hash(), game.world.hash());
}

} // namespace
} // namespace edit_test
