// The game as a whole: its controls, menus, saves and replay.

#include <dungeon/game.hpp>
#include <dungeon/hero.hpp>
#include <dungeon/journey.hpp>
#include <dungeon/swarm.hpp>
#include <dungeon/view.hpp>

#include "support/process.hpp"

#include <weft/net/test_network.hpp>
#include <weft/save/slots.hpp>
#include <weft/sim/recording.hpp>

#include <gmock/gmock.h>

namespace dungeon {
namespace {

using weft::Key;

/// The whole game, played through its devices a tick at a time.
struct Game {
    explicit Game(Settings settings = {})
        : app([&] {
              weft::AppOptions options = app_options(settings);
              options.headless = true;
              options.threads = 1;
              return options;
          }()) {
        app.assets().add_root(DUNGEON_ASSETS);
        add_game(app, settings);
    }

    void tap(Key key) {
        for (const bool down : {true, false}) app.inject(weft::KeyEvent{.key = key, .down = down});
        app.step(3);
    }

    void click_at(Vec2 where) {
        for (const bool down : {true, false}) app.inject(weft::MouseButtonEvent{.down = down, .position = where});
        app.step(4);
    }

    void click(std::string_view button) { click_at(app.view().resource<weft::Ui>().find(button).value().center()); }

    /// From the title into the swarm's first wave.
    void pick_a_fight() {
        app.step(2);
        click("New game");
        hero<Transform>().teleport({76 * 16, 54 * 16});
        app.step(30);
    }

    template <class Component>
    Component& hero() {
        return world.get<Component>(world.query<With<Hero>>().single());
    }

    Screen screen() { return world.resource<State<Screen>>().current; }

    weft::App app;
    World& world = app.world();
};

TEST(DungeonReplay, TheWalkthroughBeatsAThousandBeetlesAndTheBoss) {
    const char* cure = "\nIf the game was meant to change: cmake --build build/release --target dungeon_replay";
    Game game;
    auto player = weft::ReplayPlayer::begin(game.app.simulation(), weft::load_replay(DUNGEON_REPLAY).value(),
                                            {.name = title, .version = "1"})
                      .value();
    std::size_t most_beetles = 0;
    while (!player.finished()) {
        const weft::Result<> ticked = player.tick();
        ASSERT_TRUE(ticked) << ticked.error().what() << cure;
        most_beetles = std::max(most_beetles, game.world.query<With<Beetle>>().count());
    }
    EXPECT_EQ(game.screen(), Screen::Ending);
    EXPECT_GE(most_beetles, 1000U);

    game.app.step(2);
    game.click("Back to the title");
    EXPECT_EQ(game.screen(), Screen::Title);
}

TEST(DungeonControls, TheMouseAimsUntilAKeyAttacksOrAStickMoves) {
    Game game({.room = "gate"});
    game.app.step(2);
    const Vec2 hero = game.app.view().resource<weft::Canvas>().world_to_screen(game.hero<Transform>().position);
    game.click_at(hero + Vec2{0, 200});
    EXPECT_EQ(game.hero<Pose>().act, Act::Slash);
    EXPECT_GT(game.hero<Pose>().facing.y, 0.99F);

    game.app.step(20);
    game.app.inject(weft::KeyEvent{.key = Key::A});
    game.tap(Key::K);
    EXPECT_EQ(game.hero<Pose>().act, Act::Shoot);
    EXPECT_EQ(game.hero<Pose>().facing, (Vec2{-1, 0}));

    game.click_at(hero + Vec2{0, 200});
    game.app.inject(weft::PadConnectionEvent{});
    game.app.inject(weft::PadAxisEvent{.axis = weft::PadAxis::RightY, .value = -1});
    game.app.step(40);
    EXPECT_EQ(game.hero<Pose>().facing, (Vec2{0, -1}));
}

TEST(DungeonSaves, AGameLeftInMidFightContinuesToTheSameHash) {
    const support::ScratchFolder folder;
    Game first({.save_folder = folder.path()});
    first.pick_a_fight();
    first.tap(Key::Escape);
    ASSERT_GT(first.world.query<With<Beetle>>().count(), 100U);
    const weft::Snapshot paused = first.world.snapshot();
    first.click("Save and leave");
    EXPECT_EQ(first.screen(), Screen::Title);
    first.app.step(2);
    first.tap(Key::Enter);

    Game unbroken;
    unbroken.app.simulation().load(paused);
    while (unbroken.app.simulation().ticks() < first.app.simulation().ticks()) unbroken.app.step();
    for (Game* game : {&first, &unbroken})
        for (int tick = 0; tick < 30; ++tick) game->app.simulation().tick().value();
    EXPECT_EQ(first.world.hash(), unbroken.world.hash());
}

TEST(DungeonSaves, AnActionAtTheTitleContinuesTheGameThatWasQuit) {
    const support::ScratchFolder folder;
    Game({.save_folder = folder.path()}).pick_a_fight();
    Game game({.save_folder = folder.path()});
    game.app.step(30);
    EXPECT_EQ(game.screen(), Screen::Title);
    game.tap(Key::J);
    EXPECT_GT(game.world.query<With<Beetle>>().count(), 100U);
}

TEST(DungeonCoop, AGuestHasItsOwnHeroAndAMenuThatStopsNobodyAndSavesNothing) {
    const support::ScratchFolder folder;
    {
        weft::net::TestNetwork network;
        Game host;
        Game guest({.save_folder = folder.path()});
        host.app.view().resource<Online>().host({.link = network.listen()});
        guest.app.view().resource<Online>().join({.link = network.dial()});
        const auto play = [&](int frames) {
            for (; frames > 0; --frames)
                for (Game* game : {&host, &guest}) game->app.step();
        };
        play(2);
        host.click("New game");
        const Viewer& viewer = guest.app.view().resource<Viewer>();
        for (int frame = 0; frame < 600 && !viewer.hero; ++frame) play(1);
        ASSERT_TRUE(viewer.hero);
        EXPECT_EQ(guest.world.get<const Hero>(viewer.hero).player, 1);

        const Vec2 start = viewer.place;
        guest.app.inject(weft::KeyEvent{.key = Key::Escape});
        for (Game* game : {&host, &guest}) game->app.inject(weft::KeyEvent{.key = Key::D});
        play(40);
        EXPECT_TRUE(guest.app.view().resource<weft::Ui>().find("Leave"));
        EXPECT_EQ(viewer.place, start);
        const Entity other = guest.world.query<With<Hero>, With<Remote>>().single();
        EXPECT_GT(guest.world.get<const Transform>(other).position.x, start.x + 20);
    }
    EXPECT_FALSE(weft::SaveSlots(title, {.folder = folder.path()}).has("game"));
}

class DungeonProgram : public testing::Test {
protected:
    std::string hash_of(const std::string& flags) {
        std::vector<std::string> command{"XDG_DATA_HOME=" + folder.path().string(), DUNGEON_PROGRAM};
        std::istringstream words("--headless --hash " + flags);
        for (std::string word; words >> word;) command.push_back(word);
        const support::Outcome outcome = support::Process(command, folder.path()).wait();
        EXPECT_EQ(outcome.exit_code, 0);
        EXPECT_EQ(outcome.errors, "");
        EXPECT_THAT(outcome.output, testing::MatchesRegex("tick [0-9]+ hash [0-9a-f]{16}\n"));
        return outcome.output;
    }

    support::ScratchFolder folder;
};

TEST_F(DungeonProgram, AMonkeyGetsPastTheTitleAndPassesTheDeterminismCheck) {
    hash_of("--monkey 1 --ticks 40 --check-determinism --save game.json");
    EXPECT_THAT(support::contents_of(folder / "game.json"), testing::HasSubstr("dungeon::Hero"));
    EXPECT_FALSE(std::filesystem::exists(folder / title));
}

TEST_F(DungeonProgram, ASaveInAFightWithGuardsOrTheBossGoesOnUnderTheDeterminismCheck) {
    for (const char* room : {"guardroom", "belfry"}) {
        const std::string flags = weft::concat("--room ", room, " --monkey 2 ");
        hash_of(flags + "--ticks 150 --save game.json");
        EXPECT_EQ(hash_of(flags + "--ticks 180 --load game.json --check-determinism"),
                  hash_of(flags + "--ticks 180 --threads 1"))
            << room;
    }
}

} // namespace
} // namespace dungeon
