// The game as a whole: its menus, checkpoints, saves and replays.

#include "game_test.hpp"

#include "support/process.hpp"

#include <weft/sim/recording.hpp>

namespace platformer {
namespace {

void begin(Game& game) {
    game.app.step(2);
    game.click("New game");
}

/// Returns where the hero then stands.
Vec2 take_a_coin_and_a_checkpoint(Game& game) {
    for (auto [entity, pickup, at] : game.world.query<const Pickup, const Transform>())
        if (pickup.gift == Gift::Coin) game.hero<Transform>().teleport(at.position);
    game.app.step();
    const Vec2 place = game.place_of(game.world.query<With<Checkpoint>>().first()) + Vec2{0, 20};
    game.go_to(place);
    EXPECT_GT(game.progress().coins, 0);
    return place;
}

TEST(PlatformerSettings, AReboundKeyJumpsAfterARestart) {
    const support::ScratchFolder folder;
    {
        Game game({.save_folder = folder.path()});
        game.app.step(2);
        for (const char* button : {"Settings", "Controls", "Space"}) game.click(button);
        game.tap(Key::K);
    }
    Game game({.level = 1, .save_folder = folder.path()});
    game.app.step(30);
    game.tap(Key::Space);
    EXPECT_TRUE(game.grounded());
    game.tap(Key::K);
    EXPECT_FALSE(game.grounded());
}

TEST(PlatformerReplay, TheWalkthroughFinishesEveryLevelWithEveryGem) {
    const char* cure = "\nIf the game was meant to change: cmake --build build/release --target platformer_replay";
    Game game;
    const weft::GameIdentity identity{.name = title, .version = "1"};
    auto player =
        weft::ReplayPlayer::begin(game.app.simulation(), weft::load_replay(PLATFORMER_REPLAY).value(), identity)
            .value();
    while (!player.finished()) {
        const weft::Result<> ticked = player.tick();
        ASSERT_TRUE(ticked) << ticked.error().what() << cure;
    }
    EXPECT_EQ(game.screen(), Screen::Ending);
    EXPECT_EQ(game.progress().level, level_count);
    EXPECT_EQ(game.progress().gems, level_count * gems_in_a_level);

    game.app.step();
    game.click("Back to the title");
    EXPECT_EQ(game.screen(), Screen::Title);
    EXPECT_FALSE(game.app.view().resource<weft::Ui>().find("Continue"));
}

TEST(PlatformerJourney, TheTitleWaitsAndStartsOnAnAction) {
    Game game;
    game.app.step(60);
    EXPECT_EQ(game.screen(), Screen::Title);
    game.app.view().resource<weft::Actions>().tap(Action::Jump);
    game.app.step(2);
    EXPECT_EQ(game.count<Hero>(), 1U);
}

TEST(PlatformerJourney, AFallReturnsToTheCheckpointWithCoinsKeptAndEnemiesBack) {
    Game game;
    begin(game);
    const std::size_t enemies = game.count<Enemy>();
    const Vec2 checkpoint = take_a_coin_and_a_checkpoint(game);
    const int coins = game.progress().coins;
    const std::size_t pickups = game.count<Pickup>();
    game.world.destroy(game.world.query<With<Enemy>>().first());

    game.go_to({100, 2000});
    EXPECT_EQ(game.hero().fate, Fate::Lost);
    game.step_until([&] { return game.hero().fate == Fate::Playing; });
    EXPECT_NEAR(weft::distance(game.feet(), checkpoint), 0, 0.1);
    EXPECT_EQ(game.progress().falls, 1);
    EXPECT_EQ(game.progress().coins, coins);
    EXPECT_EQ(game.count<Pickup>(), pickups);
    EXPECT_EQ(game.count<Enemy>(), enemies);
}

TEST(PlatformerJourney, APauseLeavesTheWorldUntouched) {
    Game game;
    begin(game);
    const weft::Hash before = game.world.hash();
    game.tap(Key::Escape);
    game.tap(Key::Z);
    game.app.step(20);
    EXPECT_EQ(game.world.hash(), before);
    game.tap(Key::Enter);
    EXPECT_NE(game.world.hash(), before);
    EXPECT_TRUE(game.grounded());
}

TEST(PlatformerJourney, ThePauseMenuLeadsBackToTheLanternAndToTheTitle) {
    Game game;
    begin(game);
    const Vec2 start = game.feet();
    game.go_to(start + Vec2{40, 0});
    game.tap(Key::Escape);
    game.click("Back to the lantern");
    EXPECT_EQ(game.feet(), start);
    game.tap(Key::Escape);
    game.click("Save and leave");
    EXPECT_EQ(game.screen(), Screen::Title);
    EXPECT_TRUE(game.app.view().resource<weft::Ui>().find("Continue"));
}

TEST(PlatformerJourney, ProgressSurvivesARestart) {
    const support::ScratchFolder folder;
    const Settings settings{.save_folder = folder.path()};
    Vec2 checkpoint;
    int coins = 0;
    std::size_t pickups = 0;
    {
        Game game(settings);
        begin(game);
        game.go_to(game.place_of(game.world.query<With<Goal>>().single()));
        game.step_until([&] { return game.progress().level == 1 && game.hero().fate == Fate::Playing; });
        checkpoint = take_a_coin_and_a_checkpoint(game);
        coins = game.progress().coins;
        pickups = game.count<Pickup>();
    }
    Game game(settings);
    game.app.step(2);
    game.tap(Key::Enter);
    EXPECT_EQ(game.progress().level, 1) << "the focus should begin on Continue";
    EXPECT_NEAR(weft::distance(game.feet(), checkpoint), 0, 0.1);
    EXPECT_EQ(game.progress().coins, coins);
    EXPECT_EQ(game.count<Pickup>(), pickups);
}

class PlatformerProgram : public testing::Test {
protected:
    std::string hash_of(const std::string& flags) {
        std::vector<std::string> command{"XDG_DATA_HOME=" + folder.path().string(), PLATFORMER_PROGRAM};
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

TEST_F(PlatformerProgram, AMonkeyPassesTheDeterminismCheck) {
    const std::string flags = "--monkey 1 --ticks 240 ";
    EXPECT_EQ(hash_of(flags + "--check-determinism"), hash_of(flags + "--threads 1"));
}

TEST_F(PlatformerProgram, ASaveInMidLevelGoesOnAsAnUnbrokenRunDoes) {
    const std::string flags = "--level 3 --monkey 2 ";
    const std::string unbroken = hash_of(flags + "--ticks 400");
    for (const char* file : {"game.save", "game.json"}) {
        hash_of(flags + "--ticks 200 --save " + file);
        EXPECT_EQ(hash_of(flags + "--ticks 400 --load " + file), unbroken) << file;
    }
}

TEST_F(PlatformerProgram, AHeadlessRunSavesNoProgress) {
    hash_of("--monkey 1 --ticks 300 --save game.json");
    EXPECT_THAT(support::contents_of(folder / "game.json"), testing::HasSubstr("platformer::Hero"));
    EXPECT_FALSE(std::filesystem::exists(folder / title));
}

} // namespace
} // namespace platformer
