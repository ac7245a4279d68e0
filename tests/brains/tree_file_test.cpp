// Trees from JSON, and both kinds of progress as part of a simulation's value.

#include "support/captured_warnings.hpp"
#include "support/counted_allocations.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

#include <weft/ai/state_machine.hpp>
#include <weft/ai/systems.hpp>
#include <weft/ai/tree_outline.hpp>
#include <weft/ai/trees.hpp>
#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/simulation.hpp>

namespace tree_file_test {
namespace {

using support::mentions, testing::ElementsAre, weft::Elapsed, weft::NodeStatus;

struct Body {
    int walked = 0;
    int stops = 0;
    bool angry = false;
};

struct Walk {
    int stride = 1;
    float seconds = 0.3F;

    NodeStatus operator()(Body& body, Elapsed elapsed) const {
        body.walked += stride;
        return elapsed.passed(seconds) ? NodeStatus::Success : NodeStatus::Running;
    }
    void stop(Body& body) const { body.stops += stride; }
};

using Tree = weft::BehaviorTree<Body>;

const Tree::Leaves& leaves() {
    static const Tree::Leaves all{Tree::action("walk", Walk{}), Tree::condition("angry", &Body::angry),
                                  Tree::action("calm_down", [](Body& body) { body.angry = false; })};
    return all;
}

const weft::StateMachine<Body>& moods() {
    static const weft::StateMachine<Body> machine({
        .name = "moods",
        .states = {{.name = "awake"},
                   {.name = "calm", .parent = "awake", .transitions = {{.to = "cross", .after = 0.9F}}},
                   {.name = "cross",
                    .parent = "awake",
                    .enter = [](Body& body) { body.angry = true; },
                    .transitions = {{.to = "calm", .after = 0.4F}}}},
    });
    return machine;
}

constexpr std::string_view every_kind = R"({"selector": [
  // Comments and trailing commas are fine.
  {"cooldown": 1.5, "child": {"name": "rage", "guarded_sequence": [
    {"condition": "angry"},
    {"action": "walk", "name": "charge", "with": {"stride": 100, "seconds": 0.1}},
    {"action": "calm_down"},
  ]}},
  {"parallel": [
    {"repeat": "forever", "child": {"sequence": [{"action": "walk"}, {"wait": 0.2}]}},
    {"repeat": 2, "child": {"committed_selector": [{"inverter": {"wait": 0.1}}, {"wait": 0}]}}
  ], "successes": 2, "failures": 1}
]})";

weft::Result<Tree> parse(std::string_view text) {
    return Tree::parse(std::as_bytes(std::span(text)), "boss.json", leaves());
}

std::string refusal(std::string_view text) {
    const weft::Result<Tree> tree = parse(text);
    return tree ? "(accepted)" : tree.error().what();
}

TEST(TreeFiles, AFileRunsAsTheSameTreeInCodeDoes) {
    const Tree in_code(
        "boss.json",
        Tree::selector(
            "", {Tree::cooldown(
                     1.5F, Tree::guarded_sequence(
                               "rage", {Tree::condition("angry", &Body::angry), Tree::action("charge", Walk{100, 0.1F}),
                                        Tree::action("calm_down", [](Body& body) { body.angry = false; })})),
                 Tree::parallel("", {Tree::repeat(Tree::sequence("", {Tree::action("walk", Walk{}), Tree::wait(0.2F)})),
                                     Tree::repeat(2, Tree::committed_selector(
                                                         "", {Tree::inverter(Tree::wait(0.1F)), Tree::wait(0)}))})}));
    const Tree from_file = parse(weft::concat("\xEF\xBB\xBF", every_kind, "\r\n")).value();
    std::array<std::pair<Body, weft::TreeProgress>, 2> runs;
    for (int tick = 0; tick < 40; ++tick) {
        for (auto& [body, progress] : runs) body.angry |= tick % 7 == 2;
        in_code.tick(runs[0].second, runs[0].first, {.rate = 10});
        from_file.tick(runs[1].second, runs[1].first, {.rate = 10});
        ASSERT_EQ(to_string(weft::value_of(runs[0])), to_string(weft::value_of(runs[1])));
    }
    EXPECT_GT(runs[1].first.walked, 400);
    EXPECT_GT(runs[1].first.stops, 0);
}

TEST(TreeFiles, AMistakeNamesTheFileTheLineAndTheNode) {
    const auto within = [](std::string_view node) {
        return refusal(weft::concat("{\"selector\": [\n{\"name\": \"attack\", \"sequence\": [\n", node, "]}]}"));
    };
    EXPECT_EQ(within(R"({"action": "wlak"})"),
              "boss.json:3: in selector/attack: the game has no action 'wlak'; did you mean 'walk'?");
    const std::vector<std::array<const char*, 2>> cases{
        {R"({"sequnce": []})", "unknown kind of node 'sequnce'; did you mean 'sequence'?"},
        {R"({"name": "x"})", "a node needs one of these keys: sequence,"},
        {R"("walk")", "a node must be an object"},
        {R"({"action": "angry"})", "'angry' is no action; write \"condition\""},
        {R"({"action": 3})", "'action' must be a name in quotes"},
        {R"({"action": "walk", "wait": 1})", "cannot be both 'action' and 'wait'"},
        {R"({"action": "walk", "wiht": {}})", "attack/walk: unknown key 'wiht'; did you mean 'with'?"},
        {R"({"action": "walk", "with": {"strid": 2}})", "did you mean 'stride'?"},
        {R"({"action": "walk", "with": {"stride": "long"}})", "stride"},
        {R"({"action": "calm_down", "with": {"a": 1}})", "attack/calm_down: it has no parameters"},
        {R"({"wait": "1"})", "attack/wait: 'wait' must be a number of seconds"},
        {R"({"wait": -1})", "0 seconds or more"},
        {R"({"wait": 1e99})", "seconds"},
        {R"({"wait": 1, "wait": 2})", "'wait' is given twice"},
        {R"({"wait": 1, "name": "a/b"})", "cannot be a name"},
        {R"({"wait": 1, "name": "a\u0000"})", "control character"},
        {R"({"repeat": 1.5, "child": {"wait": 1}})", "must be a whole number or \"forever\", not 1.5"},
        {R"({"repeat": 0, "child": {"wait": 1}})", "at least once"},
        {R"({"cooldown": 1})", "attack/cooldown: it needs a 'child'"},
        {R"({"selector": {}})", "'selector' must be a list"},
        {R"({"selector": []})", "attack/selector: it has no children"},
        {R"({"parallel": [{"wait": 1}], "failures": 2})", "'failures' is 2"},
    };
    for (const auto& [node, cause] : cases)
        EXPECT_THAT(within(node), mentions("boss.json:3: ", "selector/attack", cause));
    EXPECT_THAT(refusal("{\n\"wait\" 1}"), mentions("boss.json:2"));
    EXPECT_THAT(refusal(""), mentions("boss.json"));

    std::string deep = R"({"wait": 1})";
    for (int depth = 0; depth < 1000; ++depth) deep = weft::concat(R"({"inverter": )", deep, "}");
    EXPECT_THAT(refusal(deep), mentions("boss.json:1: ", "more than 64 nodes deep"));
}

TEST(TreeFiles, LeavesAreConditionsAndActionsWithDistinctNames) {
    EXPECT_THAT(support::error_from([] { Tree::Leaves{Tree::wait(1)}; }), mentions("a wait is neither"));
    const Tree::Node walk = Tree::action("walk", Walk{});
    EXPECT_THAT(support::error_from([&] { Tree::Leaves{walk, walk}; }), mentions("two leaves named 'walk'"));
}

TEST(Brains, TicksAllocateNothingOnceEveryBranchHasRun) {
    const Tree tree = parse(every_kind).value();
    weft::MachineProgress mood;
    weft::TreeProgress plan;
    Body body;
    std::size_t before = 0;
    for (int tick = 0; tick < 200; ++tick) {
        if (tick == 50) before = support::allocations;
        moods().update(mood, body, {.rate = 10});
        tree.tick(plan, body, {.rate = 10});
    }
    EXPECT_EQ(support::allocations, before);
    EXPECT_GT(body.walked, 1000);
}

void think(weft::Query<Body, weft::MachineProgress, weft::TreeProgress> bodies, const weft::Trees& trees,
           const weft::Time& time) {
    const Tree tree = trees.get<Body>("boss.json", leaves()).value();
    for (auto [entity, body, mood, plan] : bodies) {
        moods().update(mood, body, time);
        tree.tick(plan, body, time);
    }
}

struct Game {
    explicit Game(std::string_view tree) {
        folder.put("boss.json", tree);
        simulation.assets().add_root(folder.path());
        weft::add_ai(simulation);
        simulation.add_system<think>(weft::Phase::Update);
    }

    void save_tree(std::string_view text) {
        folder.put("boss.json", text);
        simulation.assets().reload_changed();
    }

    /// Returns how far the boss walks in a tick.
    int step() {
        const int before = world.get<const Body>(boss).walked;
        simulation.schedule().run_controls();
        simulation.take_input(input);
        simulation.tick(input).value();
        return world.get<const Body>(boss).walked - before;
    }

    support::ScratchFolder folder;
    weft::Simulation simulation{{.tick_rate = 10, .check_determinism = true}};
    weft::World& world = simulation.world();
    weft::Entity boss = world.spawn(Body{}, weft::MachineProgress{}, weft::TreeProgress{});
    weft::TickInput input;
};

TEST(Brains, ASaveOrASnapshotFromAnyTickContinuesAlike) {
    Game unbroken(every_kind);
    Game loaded(every_kind);
    for (int tick = 0; tick < 30; ++tick) {
        const auto format = tick % 2 == 0 ? weft::SaveFormat::Json : weft::SaveFormat::Binary;
        const std::vector<std::byte> save = weft::world_to_bytes(unbroken.world, format).value();
        const weft::Snapshot snapshot = unbroken.simulation.snapshot();
        ASSERT_TRUE(weft::world_from_bytes(loaded.world, save));
        for (int more = 0; more < 5; ++more) {
            ASSERT_EQ(loaded.step(), unbroken.step());
            ASSERT_EQ(loaded.world.hash(), unbroken.world.hash()) << tick;
        }
        unbroken.simulation.restore(snapshot);
        unbroken.step();
    }
    EXPECT_GT(unbroken.world.get<const Body>(unbroken.boss).walked, 200);
}

TEST(Brains, APrefabChoosesTheFirstStateAndASaveSpellsOutTheNames) {
    Game game(every_kind);
    game.folder.put("cross.json", R"({"components": {"tree_file_test::Body": {}, "TreeProgress": {},
                                                     "MachineProgress": {"forced": "cross"}}})");
    const weft::Entity cross = game.simulation.prefabs().spawn(game.world, "cross.json");
    game.step();
    EXPECT_EQ(game.world.get<const weft::MachineProgress>(cross).state(), "cross");
    const std::vector<std::byte> save = weft::world_to_bytes(game.world, weft::SaveFormat::Json).value();
    EXPECT_THAT(std::string(reinterpret_cast<const char*>(save.data()), save.size()),
                mentions(R"("state": "cross")", R"("node": "rage/charge")"));
}

constexpr std::string_view short_steps = R"({"action": "walk", "with": {"seconds": 9}})";
constexpr std::string_view long_steps = R"({"sequence": [{"action": "walk", "with": {"stride": 5, "seconds": 9}}]})";

TEST(Trees, AChangedFileReloadsInMidActionAndABrokenOneKeepsTheLastGoodVersion) {
    support::CapturedWarnings warnings;
    Game game(short_steps);
    EXPECT_EQ(game.step(), 1);
    EXPECT_THAT(game.simulation.assets().records(), ElementsAre(testing::Field(&weft::AssetRecord::path, "boss.json")));
    game.save_tree(long_steps);
    EXPECT_EQ(game.step(), 5);
    EXPECT_EQ(game.world.get<const weft::TreeProgress>(game.boss).nodes.at(0).ticks, 1U);
    game.save_tree("{\n\"action\": \"wlak\"}");
    EXPECT_EQ(game.step() + game.step(), 10);
    EXPECT_TRUE(game.input.messages.empty());
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("boss.json:2:", "'walk'?", "last good version")));
    game.save_tree(short_steps);
    EXPECT_EQ(game.step(), 1);
}

TEST(Trees, AReloadIsPartOfTheInputAndOfTheValue) {
    Game game(short_steps);
    Game other(short_steps);
    EXPECT_EQ(game.step(), other.step());
    const weft::Snapshot before = game.simulation.snapshot();
    game.save_tree(long_steps);
    game.step();
    other.simulation.tick(game.input).value();
    EXPECT_EQ(other.world.hash(), game.world.hash());

    game.step();
    game.simulation.restore(before);
    game.simulation.tick().value();
    EXPECT_EQ(game.world.get<const Body>(game.boss).walked, 2);
    EXPECT_EQ(game.step(), 5) << "the view sends the file again";
}

TEST(Trees, AFileThatIsMissingOrBrokenFailsUntilItIsMended) {
    support::CapturedWarnings warnings;
    Game game(short_steps);
    const weft::Trees trees(game.simulation);
    EXPECT_THAT(trees.get<Body>("late.json", leaves()).error().what(), mentions("late.json", "no such file"));
    game.folder.put("late.json", short_steps);
    game.simulation.assets().reload_changed();
    EXPECT_FALSE(trees.get<Body>("late.json", leaves()));
    game.step();
    EXPECT_TRUE(trees.get<Body>("late.json", leaves()));
    EXPECT_THAT(trees.get<Body>("late.json", {Tree::action("run", Walk{})}).error().what(),
                mentions("no action 'walk'"));
}

TEST(Trees, TheOutlineMarksTheRunningBranch) {
    Game game(every_kind);
    game.world.get<Body>(game.boss).angry = true;
    for (int tick = 0; tick < 6; ++tick) game.step();
    std::string text;
    for (const weft::OutlineRow& row :
         outline_tree(game.simulation, game.world.get<const weft::TreeProgress>(game.boss))) {
        if (row.status || row.cooldown_left > 0)
            text += weft::concat(row.depth, row.status == NodeStatus::Running ? " * " : " ", row.text, "\n");
    }
    EXPECT_EQ(text,
              "0 * selector\n1 cooldown 1.5 s\n1 * parallel\n2 * repeat\n3 * sequence\n4 * wait 0.2 s\n2 repeat 2\n");
}

} // namespace
} // namespace tree_file_test
