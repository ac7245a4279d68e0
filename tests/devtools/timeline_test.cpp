#include "rig.hpp"

#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace timeline_test {

using support::mentions;
using weft::Phase, weft::Tick;

/// The rig's game, with spikes that hurt in the 40th and the 170th tick, and its files kept in a folder of the test's.
class Timeline : public testing::Test {
protected:
    Timeline() {
        if (const char* usual = std::getenv("TMPDIR")) usual_temporary_ = usual;
        setenv("TMPDIR", folder.path().c_str(), 1);
        begin({"--headless"});
    }
    ~Timeline() override {
        if (usual_temporary_)
            setenv("TMPDIR", usual_temporary_->c_str(), 1);
        else
            unsetenv("TMPDIR");
    }

    void begin(std::vector<const char*> flags) {
        game.emplace(std::move(flags));
        const auto spikes = [](weft::Query<rig::Health> bodies, const weft::Time& time) {
            for (auto [entity, health] : bodies) health.current -= time.tick == 39 || time.tick == 169 ? 3 : 0;
        };
        game->app.add_system(Phase::Late, spikes, {.name = "spikes"});
    }

    void play_then_pause(int frames = 200) {
        game->app.step(frames);
        game->press(weft::Key::F1);
        click("Pause");
    }

    /// Work is done in slices of time, so how many frames it takes depends on the machine.
    template <class Condition>
    bool comes_to(const Condition& condition) {
        for (int frame = 0; frame < 500 && !condition(); ++frame) game->app.step();
        return condition();
    }
    bool reaches(Tick tick) {
        return comes_to([&] { return ticks() == tick; });
    }

    void click(std::string_view button) { game->click({"Timeline", button}); }
    [[nodiscard]] Tick ticks() { return game->app.simulation().ticks(); }

    void drag_to_middle() {
        const weft::Vec2 middle = game->middle_of({"Timeline", "Time axis"});
        const Tick before = ticks();
        game->app.inject(weft::MouseButtonEvent{.position = middle + weft::Vec2{100, 0}});
        game->app.step();
        game->app.inject(weft::MouseMoveEvent{middle});
        game->app.step();
        game->app.inject(weft::MouseButtonEvent{.down = false, .position = middle});
        EXPECT_TRUE(comes_to([&] { return ticks() == before / 2 || ticks() == (before + 1) / 2; })) << ticks();
    }

    [[nodiscard]] std::string only_file() const {
        const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder.path()), {});
        EXPECT_EQ(files.size(), 1);
        return files.at(0);
    }

    support::ScratchFolder folder;
    support::CapturedWarnings warnings;
    std::optional<rig::Game> game;

private:
    std::optional<std::string> usual_temporary_;
};

TEST_F(Timeline, HasThePastFromBeforeItWasOpenedAndStepsBothWays) {
    play_then_pause();
    const Tick end = ticks();
    const weft::Hash hash = game->world.hash();
    EXPECT_FALSE(game->control().paused);
    click("Back");
    EXPECT_TRUE(reaches(end - 1));
    click("Reset");
    EXPECT_TRUE(reaches(0));
    EXPECT_EQ(game->health(), 10);
    click("Step");
    EXPECT_TRUE(reaches(1));
    click("End");
    EXPECT_TRUE(reaches(end));
    EXPECT_EQ(game->world.hash(), hash);
    click("Step");
    EXPECT_EQ(ticks(), end + 1);
    EXPECT_EQ(game->app.view().resource<weft::FrameTime>().dt, 0);
    game->press(weft::Key::F1);
    EXPECT_EQ(ticks(), end + 5);
}

TEST_F(Timeline, PlayingOnFromTheStartRepeatsWhatTheGameSentAsItStartedAndNothingLater) {
    const auto recall = [](weft::MessageReader<rig::Health> gifts, rig::Tally& tally) {
        for (const auto& [sender, gift] : gifts) tally.shots += gift.current;
    };
    const auto load_progress = [](weft::Messages& messages, const weft::FrameTime& time) {
        if (time.frame == 0) messages.send(rig::Health{20});
        if (time.frame == 2) messages.send(rig::Health{300});
    };
    game->app.add_system(Phase::Late, recall);
    game->app.add_system(Phase::Frame, load_progress);
    game->app.view().resource<weft::Messages>().send(rig::Health{1});
    play_then_pause(10);
    EXPECT_EQ(game->shots(), 321);
    for (const bool steps_first : {false, true}) {
        click("Reset");
        ASSERT_TRUE(reaches(0));
        if (steps_first) click("Step");
        click("Play");
        click("Pause");
        EXPECT_EQ(game->shots(), 21);
    }
}

TEST_F(Timeline, PausesAGameThatKeepsUnpausingItselfAndPlaysOneThatHasPaused) {
    bool unpauses = true;
    game->app.add_system(Phase::Controls, [&](weft::AppControl& control) { control.paused &= !unpauses; });
    play_then_pause(10);
    const Tick paused_at = ticks();
    game->app.step(5);
    EXPECT_EQ(ticks(), paused_at);
    unpauses = false;
    game->control().paused = true;
    click("Step");
    EXPECT_EQ(ticks(), paused_at + 1);
    click("Play");
    EXPECT_GT(ticks(), paused_at + 1);
}

TEST_F(Timeline, ItsSpeedMultipliesTheGames) {
    game->press(weft::Key::F1);
    click("Speed");
    game->click({"4x"});
    game->control().time_scale = 0.5F;
    const Tick before = ticks();
    game->app.step(10);
    EXPECT_EQ(ticks(), before + 20);
}

TEST_F(Timeline, ARunThatIsDraggedBackAndPlayedOnIsSavedAsAReplayOfTheSameWorld) {
    game->app.inject(weft::KeyEvent{weft::Key::Right});
    play_then_pause();
    game->app.inject(weft::KeyEvent{weft::Key::Right, false});
    drag_to_middle();
    EXPECT_EQ(game->health(), 7);
    game->app.view().resource<weft::Messages>().send(
        weft::Edit::set({game->hero, "rig::Health", {"current"}}, weft::value_of(50)));
    click("Step");
    EXPECT_EQ(game->health(), 50);
    click("Play");
    click("Pause");
    click("Save replay");
    const Tick end = ticks();
    const weft::Hash hash = game->world.hash();

    const std::string file = only_file();
    begin({"--headless", "--replay", file.c_str()});
    EXPECT_EQ(game->app.run(), 0);
    EXPECT_EQ(ticks(), end);
    EXPECT_EQ(game->world.hash(), hash);
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_F(Timeline, ReachesAllOfAReplayWhichCanBeTakenOver) {
    const std::string file = folder / "run";
    begin({"--headless", "--monkey=4", "--ticks=150", "--record", file.c_str()});
    ASSERT_EQ(game->app.run(), 0);
    const weft::Hash hash = game->world.hash();
    begin({"--headless", "--replay", file.c_str()});
    play_then_pause(1);
    click("End");
    EXPECT_TRUE(reaches(150));
    EXPECT_EQ(game->world.hash(), hash);
    click("Take over");
    EXPECT_FALSE(game->control().replaying);
    click("Play");
    EXPECT_GT(ticks(), 150);
}

TEST_F(Timeline, StopsAReplayJustBeforeItsFault) {
    const auto add_fault = [&] {
        game->app.add_system(Phase::Late, [](const weft::Time& time) {
            if (time.tick == 30) throw weft::Error("broken");
        });
    };
    add_fault();
    ASSERT_EQ(game->app.run(), 1);
    const std::string file = only_file();
    begin({"--headless", "--devtools", "--replay", file.c_str()});
    add_fault();
    for (int frame = 0; frame < 20; ++frame) game->app.step_seconds(0.07F);
    EXPECT_EQ(ticks(), 30);
    EXPECT_EQ(support::error_from([&] { click("Step"); }), "broken");
}

TEST_F(Timeline, AWaitingEditThatBreaksAPausedFrameIsInTheCrashReplayAndNotInTheWorld) {
    const auto add_fault = [&] {
        game->app.add_system(Phase::Draw, [](weft::Query<const rig::Health> bodies) {
            for (auto [entity, health] : bodies)
                if (health.current > 10) throw weft::Error("no picture for so many hearts");
        });
    };
    add_fault();
    play_then_pause(10);
    game->inspect(game->hero);
    const Tick paused_at = ticks();
    EXPECT_EQ(support::error_from([&] { game->type({"current", "value"}, "11"); }), "no picture for so many hearts");
    // A headless run would tick through the pause, so this one is made to fail before it can.
    game->app.add_system(Phase::Controls, [] { throw weft::Error("still broken"); });
    ASSERT_EQ(game->app.run(), 1);
    EXPECT_EQ(ticks(), paused_at);
    EXPECT_EQ(game->health(), 10);

    const std::string file = only_file();
    begin({"--headless", "--replay", file.c_str()});
    add_fault();
    EXPECT_EQ(game->app.run(), 1);
    EXPECT_EQ(game->health(), 11);
}

TEST_F(Timeline, TheHistoryNamesTheSystemThatHurtMeAndJumpsToItsTick) {
    play_then_pause();
    const weft::Hash hash = game->world.hash();
    game->inspect(game->hero);
    game->click({"current", "history"});
    ASSERT_TRUE(comes_to([&] { return game->shows({"History", "40  spikes"}); }));
    EXPECT_TRUE(game->shows({"History", "tick 170: spikes changed it from 7 to 4"}));
    EXPECT_EQ(game->world.hash(), hash);
    EXPECT_EQ(game->app.simulation().jumps(), 0);

    game->click({"History", "40  spikes"});
    EXPECT_TRUE(reaches(40));
    EXPECT_EQ(game->health(), 7);
    game->click({"History", "Later"});
    EXPECT_TRUE(reaches(170));
    game->click({"History", "Earlier"});
    EXPECT_TRUE(reaches(40));
}

void click_in(weft::App& app, std::string_view button) {
    const weft::Vec2 at = app.devtools()->ui().find({"Timeline", button}).value().center();
    app.inject(weft::MouseButtonEvent{.position = at});
    app.inject(weft::MouseButtonEvent{.down = false, .position = at});
    app.step(20);
}

TEST_F(Timeline, LeavesTheGameItsOwnRewind) {
    weft::App app({.rewind_budget = 1'000'000, .devtools = {.open = true}, .headless = true, .threads = 1});
    auto& control = app.view().resource<weft::AppControl>();
    app.step(20);
    click_in(app, "Back");
    click_in(app, "Play");
    EXPECT_EQ(control.timeline.first, 0);
    control.seek(5);
    app.step(2);
    click_in(app, "Reset");
    EXPECT_EQ(app.simulation().ticks(), 0);
}

TEST_F(Timeline, AWorldThatIsLoadedAfterARewindIsTheOneThatPlaysOn) {
    weft::App app({.rewind_budget = 1'000'000, .devtools = {.open = true}, .headless = true, .threads = 1});
    app.step(20);
    click_in(app, "Reset");
    const weft::Entity newcomer = app.world().spawn(rig::Health{});
    app.simulation().load(app.simulation().snapshot());
    click_in(app, "Play");
    EXPECT_GT(app.simulation().ticks(), 0);
    EXPECT_TRUE(app.world().alive(newcomer));
}

TEST_F(Timeline, TheProfilerListsSystemsTablesAndMemoryAndExportsATrace) {
    game->tools().show("Profiler");
    game->press(weft::Key::F1);
    game->click({"Profiler", "Hold"});
    game->click({"Profiler", "Export"});
    EXPECT_THAT(support::contents_of(only_file()), mentions(R"("spikes", "ph": "X")", R"("Ticks")", R"("Rig")"));
    game->app.add_system(Phase::Late, [] {}, {.name = "a late comer"});
    game->click({"Profiler", "System"});
    EXPECT_FALSE(game->shows({"Profiler", "a late comer"}));
    game->click({"Profiler", "Hold"});
    game->app.step(20);
    EXPECT_TRUE(game->shows({"Profiler", "a late comer"}));

    game->world.spawn_many(std::vector<rig::Health>(10'240));
    game->click({"Profiler", "Tables"});
    EXPECT_TRUE(game->shows({"Profiler", "10240"}));
    EXPECT_TRUE(game->shows({"Profiler", "120.0 KiB"}));
    game->click({"Profiler", "Memory"});
    EXPECT_TRUE(game->shows({"Profiler", "Simulation, 10241 entities"}));
}

} // namespace timeline_test
