// The title, and the worlds that it keeps.

#include "game.hpp"

#include <voxels/saves.hpp>

#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/eventually.hpp"
#include "support/process.hpp"

namespace voxels {
namespace {

using support::contents_of, support::mentions;

class SandboxSaves : public testing::Test {
protected:
    /// As the program has them with no flags, on level ground.
    [[nodiscard]] Settings kept() const { return {.land = plain().land, .save_folder = folder_.path()}; }

    /// Begins at the origin, builds one block, and ends as the window is closed.
    void play_once(Block block = planks) {
        Settings settings = plain();
        settings.save_folder = folder_.path();
        Game game(settings);
        game.place(block, built_);
        game.app.inject(weft::CloseEvent{});
        ASSERT_EQ(game.app.run(), 0);
    }

    support::ScratchFolder folder_;
    support::CapturedWarnings log_;
    const std::filesystem::path first_ = folder_ / "World 1.save";
    const IVec3 built_{0, floor_y, -2};
};

TEST_F(SandboxSaves, QuittingAndComingBackGivesTheSameWorld) {
    play_once();
    DVec3 left_at;
    {
        Game game(kept());
        EXPECT_EQ(game.screen(), Screen::Title);
        EXPECT_EQ(game.land().get(built_), planks);
        game.tap(Key::Enter);
        game.tap(Key::Digit5);
        game.hold(Key::D, 40);
        game.hold(Key::T, 200);
        game.tap(Key::Escape);
        left_at = game.feet();
        game.click("Save and quit");
        EXPECT_TRUE(game.view<AppControl>().quit);
    }
    Game game(kept());
    EXPECT_GT(left_at.x, 3);
    EXPECT_EQ(game.feet(), left_at);
    EXPECT_EQ(game.player<Hotbar>().chosen, 4U);
    EXPECT_GT(game.world.resource<Day>().hour(), 13);
    EXPECT_THAT(game.view<SavedWorlds>().names(), testing::ElementsAre("World 1"));
    EXPECT_THAT(log_.take(), testing::IsEmpty());
}

TEST_F(SandboxSaves, HalfAMinuteOfPlayIsSavedUnasked) {
    Game game(kept());
    game.click("play");
    for (int frame = 0; frame < 116; ++frame) game.app.step_seconds(0.25);
    EXPECT_EQ(game.view<SavedWorlds>().current(), "");
    for (int frame = 0; frame < 8; ++frame) game.app.step_seconds(0.25);
    EXPECT_TRUE(support::eventually([&] { return exists(first_); }));
}

TEST_F(SandboxSaves, ANewWorldIsAskedAboutAndLeavesTheOldOneToGoBackTo) {
    play_once();
    const std::string old_world = contents_of(first_);
    Game game(kept());
    game.click("New world");
    game.click("Cancel");
    EXPECT_EQ(game.land().get(built_), planks);

    game.click("New world");
    game.click("Begin");
    EXPECT_EQ(game.screen(), Screen::Playing);
    game.hold(Key::R, 20);
    EXPECT_EQ(game.land().get(built_), voxel::air) << "a rewind must stay in the new world";
    game.tap(Key::Escape);
    game.click("Save and leave");
    EXPECT_EQ(game.view<SavedWorlds>().current(), "World 2");
    EXPECT_EQ(contents_of(first_), old_world);

    game.click("Worlds");
    game.click("World 1");
    EXPECT_EQ(game.land().get(built_), planks);
}

TEST_F(SandboxSaves, GoingBackToAnEarlierWorldDoesNotWriteItOverTheLaterOne) {
    play_once();
    Game game(kept());
    game.click("play");
    const weft::Tick in_the_first = game.world.resource<Time>().tick;
    game.tap(Key::Escape);
    for (const char* button : {"Save and leave", "New world", "Begin"}) game.click(button);
    game.tap(Key::Escape);
    ASSERT_TRUE(game.view<SavedWorlds>().save_and_wait(game.world));
    const std::string second = contents_of(folder_ / "World 2.save");

    // As the tools' timeline can.
    game.view<AppControl>().seek(in_the_first);
    game.app.step(3);
    ASSERT_EQ(game.land().get(built_), planks);
    ASSERT_TRUE(game.view<SavedWorlds>().save_and_wait(game.world));
    EXPECT_TRUE(contents_of(folder_ / "World 2.save") == second);
}

TEST_F(SandboxSaves, ADamagedWorldIsReportedAndNeverOverwritten) {
    play_once();
    std::string damaged = contents_of(first_);
    damaged[damaged.size() / 2] ^= 1;
    folder_.put("World 1.save", damaged);
    {
        Game game(kept());
        const std::string problem = game.view<SavedWorlds>().problem();
        EXPECT_THAT(problem, mentions("World 1 cannot be opened", first_.string(), "checksum"));
        EXPECT_TRUE(game.view<Ui>().find(problem));
        game.click("play");
    }
    EXPECT_EQ(contents_of(first_), damaged);
    EXPECT_TRUE(exists(folder_ / "World 2.save"));
}

TEST_F(SandboxSaves, ADamagedWorldGoesOnFromItsBackupUnderAnotherName) {
    play_once();
    const std::string backup = contents_of(first_);
    folder_.put("World 1.save.bak", backup);
    folder_.put("World 1.save", "scribbles");
    {
        Game game(kept());
        EXPECT_THAT(game.view<SavedWorlds>().problem(), mentions("World 1", "goes on as World 2"));
        game.click("play");
    }
    EXPECT_EQ(contents_of(first_), "scribbles");
    EXPECT_EQ(contents_of(folder_ / "World 1.save.bak"), backup);
    Game game(kept());
    EXPECT_EQ(game.view<SavedWorlds>().current(), "World 2");
    EXPECT_EQ(game.land().get(built_), planks);
}

TEST_F(SandboxSaves, AWorldThatCannotBeWrittenIsNotLeft) {
    create_directory(first_);
    Game game(kept());
    game.click("play");
    game.tap(Key::Escape);
    game.click("Save and leave");
    EXPECT_EQ(game.screen(), Screen::Playing);
    EXPECT_THAT(game.view<SavedWorlds>().problem(), mentions("could not be saved", first_.string()));

    remove(first_);
    game.click("Save and leave");
    EXPECT_EQ(game.screen(), Screen::Title);
    EXPECT_EQ(game.view<SavedWorlds>().problem(), "");
}

TEST_F(SandboxSaves, ABlockThatTheBlockFileLacksSurvivesALoadAndASave) {
    play_once(Block("crystal"));
    std::string blocks = contents_of(VOXELS_ASSETS "/blocks.json");
    blocks.replace(blocks.find("\"crystal\""), 9, "\"other\"");
    folder_.put("older.json", blocks);
    {
        Settings settings = kept();
        const std::string file = folder_ / "older.json";
        settings.land.blocks = file;
        Game game(settings);
        ASSERT_FALSE(game.land().types().knows(Block("crystal")));
        game.click("play");
        game.place(stone, built_ + IVec3{1, 0, 0});
    }
    Game game(kept());
    EXPECT_EQ(game.land().get(built_), Block("crystal"));
    EXPECT_EQ(game.land().get(built_ + IVec3{1, 0, 0}), stone);
}

TEST_F(SandboxSaves, NeitherTheMonkeyNorAFlagTouchesASavedWorld) {
    play_once();
    const std::string saved = contents_of(first_);
    for (const char* flag : {"--monkey", "--seed"}) {
        Game game(kept(), {"voxels", flag, "5"});
        game.view<Messages>().send(Play{});
        game.app.step(60);
        EXPECT_EQ(game.screen(), Screen::Playing);
    }
    EXPECT_EQ(contents_of(first_), saved);
}

TEST_F(SandboxSaves, TheQualityAndTheMouseAreKeptWithTheSettings) {
    {
        Game game(kept());
        const int radius = game.view<Detail>().radius;
        game.click("Settings");
        game.click("Quality");
        game.click("Low");
        game.click("Invert up and down");
        EXPECT_LT(game.view<Detail>().radius, radius);
    }
    Game game(kept());
    EXPECT_EQ(game.view<Canvas3>().quality.shadow_cascades, 0);
    EXPECT_TRUE(game.view<weft::LookControls>().invert_y);
}

} // namespace
} // namespace voxels
