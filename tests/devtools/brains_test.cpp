#include "rig.hpp"

#include <weft/ai/state_machine.hpp>
#include <weft/ai/systems.hpp>
#include <weft/ai/trees.hpp>

namespace rig {
namespace {

struct Wits {
    std::optional<weft::MachineProgress> mood;
    std::vector<weft::TreeProgress> plans;
};

/// Gives the hero a machine and a tree, deep in a component of the game's own.
weft::BehaviorTree<Health> give_wits(Game& game) {
    using Tree = weft::BehaviorTree<Health>;
    const weft::StateMachine<Health> machine(
        {.name = "moods", .states = {{.name = "awake"}, {.name = "calm", .parent = "awake"}, {.name = "asleep"}}});
    const Tree tree("plan",
                    Tree::sequence("errand", {Tree::action("walk", [](Health&) { return weft::NodeStatus::Running; }),
                                              Tree::wait(2)}));
    Wits wits{weft::MachineProgress{}, {weft::TreeProgress{}}};
    machine.update(*wits.mood, Health{}, {});
    tree.tick(wits.plans[0], Health{}, {});
    game.world.add(game.hero, wits);
    game.tools().show("Brains");
    game.inspect(game.hero);
    return tree;
}

TEST(BrainsTool, ItShowsTheActiveStatesAndTheWholeOfATreeThatItKnows) {
    Game game;
    weft::add_ai(game.app.simulation());
    const auto tree = give_wits(game);
    EXPECT_TRUE(game.shows({"Brains", "awake"}));
    EXPECT_TRUE(game.shows({"Brains", "calm"}));
    EXPECT_FALSE(game.shows({"Brains", "asleep"}));
    EXPECT_TRUE(game.shows({"Brains", "errand/walk"}));

    weft::Trees(game.app.simulation()).add(tree);
    game.app.step();
    EXPECT_TRUE(game.shows({"Brains", "errand (sequence)"}));
    EXPECT_TRUE(game.shows({"Brains", "wait 2 s"}));

    game.world.destroy(game.hero);
    game.app.step();
    EXPECT_FALSE(game.shows({"Brains", "calm"}));
}

TEST(BrainsTool, ItLabelsOnlyEntitiesThatAreInView) {
    Game game;
    give_wits(game);
    game.tools().selection().entity = {};
    const auto drawn = [&] {
        game.app.step();
        return game.app.view().resource<weft::Canvas>().command_count();
    };
    const std::size_t plain = drawn();
    game.click({"Brains", "Label entities"});
    EXPECT_GT(drawn(), plain);
    game.world.get<weft::Transform>(game.hero).position.x = -5000;
    drawn();
    EXPECT_LE(drawn(), plain);
}

} // namespace
} // namespace rig
