// Works the tools in a real window with real keys and clicks. The game runs in this process, a frame at a time, so the
// test can ask where each widget is, and wait for what each act does before it makes the next.

#include "devtools/rig.hpp"

#include "support/desktop.hpp"

namespace rig {
namespace {

/// Windows that this process opens are on that desktop.
void move_to(const support::Desktop& desktop) {
    unsetenv("WAYLAND_DISPLAY");
    for (const std::string& word : desktop.command({}))
        if (const std::size_t equals = word.find('='); equals != std::string::npos)
            setenv(word.substr(0, equals).c_str(), word.substr(equals + 1).c_str(), 1);
}

TEST(DevtoolsWindow, ARunThatIsEditedRewoundAndPlayedOnReplaysToTheSameHash) {
    const support::ScratchFolder folder;
    const std::string file = folder / "run.replay";
    const support::Desktop desktop;
    move_to(desktop);
    Game game({"--record", file.c_str()});
    const weft::Simulation& simulation = game.app.simulation();

    const auto until = [&](std::string_view what, weft::FunctionRef<bool()> condition) {
        const auto after_a_frame = [&] {
            game.app.step();
            return condition();
        };
        if (!support::eventually(after_a_frame)) throw weft::Error(weft::concat("gave up waiting for ", what));
    };
    const auto point_at = [&](Path path) {
        until(*std::prev(path.end()), [&] { return game.shows(path); });
        const weft::IVec2 pixel = weft::floor_to_int(game.middle_of(path));
        desktop.xdotool(
            {"search", "--name", "^Rig$", "mousemove", "--window", "%1", weft::concat(pixel.x), weft::concat(pixel.y)});
    };
    const auto click = [&](Path path) {
        point_at(path);
        desktop.xdotool({"click", "1"});
    };
    const auto set_health = [&](int health) {
        click({"Health", "current", "value"});
        until("a caret", [&] { return game.tools().ui().wants_text(); });
        game.app.step();
        desktop.xdotool({"type", weft::concat(health)});
        desktop.xdotool({"key", "Return"});
        until("the edit", [&] { return game.health() == health; });
    };
    const auto x = [&] { return game.world.get<const weft::Transform>(game.hero).position.x; };

    game.app.step();
    desktop.xdotool({"search", "--sync", "--name", "^Rig$", "windowfocus", "--sync"});
    desktop.xdotool({"key", "F1"});
    click({"entities", "hero"});
    set_health(42);
    const weft::Tick first_edit = simulation.ticks();
    // A long stretch between the two edits, for the rewind to land in.
    game.app.step(static_cast<int>(first_edit) + 10);
    set_health(99);
    click({"Timeline", "Pause"});
    until("a pause", [&] { return game.shows({"Timeline", "Play"}); });

    const weft::Tick end = simulation.ticks();
    const weft::Rect axis = *game.tools().ui().find({"Timeline", "Time axis"});
    const float between = (static_cast<float>(first_edit) * 1.5F + 5) / static_cast<float>(end);
    desktop.xdotool({"search", "--name", "^Rig$", "mousemove", "--window", "%1",
                     weft::concat(static_cast<int>(axis.left() + axis.size.x * between)),
                     weft::concat(static_cast<int>(axis.center().y)), "click", "1"});
    until("a rewind", [&] { return simulation.ticks() < end && game.health() == 42; });

    click({"Timeline", "Play"});
    desktop.xdotool({"keydown", "Right"});
    until("the hero to walk", [&] { return x() > 505; });
    desktop.xdotool({"keyup", "Right"});
    EXPECT_EQ(game.health(), 42);
    game.control().quit = true;
    ASSERT_EQ(game.app.run(), 0);

    Game again({"--headless", "--replay", file.c_str()});
    ASSERT_EQ(again.app.run(), 0);
    EXPECT_EQ(again.health(), 42);
    EXPECT_EQ(again.app.simulation().ticks(), simulation.ticks());
    EXPECT_EQ(again.world.hash(), game.world.hash());
}

} // namespace
} // namespace rig
