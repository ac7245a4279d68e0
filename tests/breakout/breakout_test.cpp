#include "game.hpp"
#include "support/match_process.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>

namespace {

using testing::HasSubstr;
using weft::Key, weft::KeyEvent, weft::Transform;

class Breakout : public testing::Test {
protected:
    Breakout() {
        if (const char* home = std::getenv("XDG_DATA_HOME")) usual_home_ = home;
        setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
        app.assets().add_root(BREAKOUT_ASSETS);
    }
    ~Breakout() override {
        if (usual_home_)
            setenv("XDG_DATA_HOME", usual_home_->c_str(), 1);
        else
            unsetenv("XDG_DATA_HOME");
    }

    void tap(Key key) {
        app.inject(KeyEvent{key});
        app.inject(KeyEvent{key, false});
        app.step(3);
    }

    void click(std::string_view button) {
        const auto rect = app.view().resource<weft::Ui>().find(button);
        ASSERT_TRUE(rect) << button;
        const weft::Vec2 pixel = app.view().resource<weft::Canvas>().screen_to_window(rect->center());
        for (const bool down : {true, false}) app.inject(weft::MouseButtonEvent{.down = down, .position = pixel});
        app.step(3); // The click, its message, and the change of state.
    }

    /// One tick of a player who stays under the ball, and meets it with different parts of the paddle.
    void follow_the_ball() {
        const weft::Entity ball = world().query<const Ball>().first();
        if (!ball) {
            tap(Key::Space);
            return;
        }
        const auto aim = (static_cast<float>(app.simulation().ticks() / 200 % 5) - 2) * 18;
        const float gap = world().get<Transform>(ball).position.x + aim - world().get<Transform>(paddle()).position.x;
        app.inject(KeyEvent{Key::Left, gap < -8});
        app.inject(KeyEvent{Key::Right, gap > 8});
        app.step();
    }

    weft::World& world() { return app.world(); }
    weft::Entity paddle() { return world().query<const Paddle>().single(); }
    int score() { return world().get<Paddle>(paddle()).score; }
    Progress progress() { return world().resource<Progress>(); }
    Stage stage() { return world().resource<weft::State<Stage>>().current; }

    support::Process start(const std::string& flags) {
        return {support::with_flags({BREAKOUT_PROGRAM}, "--headless --hash --threads 1 " + flags), folder.path()};
    }

    support::ScratchFolder folder;
    weft::App app{{.size = {960, 640}, .audio = {.output = weft::AudioOutput::Loopback}, .headless = true}};

private:
    std::optional<std::string> usual_home_;
};

TEST_F(Breakout, EachStepOfTheTutorialLeavesAGameThatRuns) {
    const std::array steps{add_court, add_balls, add_bricks, add_rules, add_effects, add_sound, add_menu, add_online};
    for (std::size_t taken = 1; taken <= steps.size(); ++taken) {
        weft::App partial({.headless = true});
        for (std::size_t step = 0; step < taken; ++step) steps.at(step)(partial);
        for (int press = 0; press < 3; ++press) {
            partial.inject(KeyEvent{Key::Space});
            partial.inject(KeyEvent{Key::Space, false});
            partial.step(4);
        }
        EXPECT_EQ(partial.world().query<const Ball>().count(), taken >= 2 ? 1U : 0U) << taken;
        EXPECT_EQ(partial.world().query<const Brick>().empty(), taken < 3) << taken;
    }
}

TEST_F(Breakout, APlayerWhoFollowsTheBallClearsTheWall) {
    add_game(app);
    app.step();
    click("New game");
    const std::size_t bricks = world().query<const Brick>().count();
    while (progress().level < 2 && app.simulation().ticks() < 60'000) follow_the_ball();
    EXPECT_EQ(progress().level, 2);
    EXPECT_EQ(progress().lives, 3);
    EXPECT_GT(score(), 10 * static_cast<int>(bricks));
}

TEST_F(Breakout, ThreeMissesEndTheGameAndANewOneStartsAfresh) {
    add_game(app);
    app.step();
    click("New game");
    const std::size_t bricks = world().query<const Brick>().count();
    app.inject(KeyEvent{Key::Left});
    while (stage() == Stage::Playing && app.simulation().ticks() < 5000) {
        if (world().query<const Ball>().empty() && progress().lives > 0) tap(Key::Space);
        app.step();
    }
    ASSERT_EQ(stage(), Stage::Over);
    ASSERT_GT(score(), 0);
    click("New game");
    EXPECT_EQ(stage(), Stage::Playing);
    EXPECT_EQ(score(), 0);
    EXPECT_EQ(progress().lives, 3);
    EXPECT_EQ(world().query<const Brick>().count(), bricks);
}

TEST_F(Breakout, TheMenuSavesAGameAndLoadsItAgain) {
    add_game(app);
    app.step();
    click("New game");
    while (score() < 50 && app.simulation().ticks() < 2000) follow_the_ball();
    tap(Key::Escape);
    click("Save");
    const weft::Hash saved = world().hash();
    click("New game");
    ASSERT_EQ(score(), 0);
    tap(Key::Escape);
    click("Load");
    EXPECT_GE(score(), 50);
    EXPECT_EQ(world().hash(), saved);
}

TEST_F(Breakout, TheMusicAndABrokenBrickAreHeard) {
    add_game(app);
    app.step();
    auto& audio = app.view().resource<weft::Audio>();
    const auto peak_of_a_second = [&] {
        std::vector<float> samples(std::size_t{2} * weft::loopback_rate);
        audio.render(samples);
        return std::ranges::max(samples);
    };
    peak_of_a_second(); // The level's chime.
    EXPECT_GT(peak_of_a_second(), 0.02F);

    audio.set_muted(weft::Bus::Music, true);
    click("New game");
    tap(Key::Space);
    peak_of_a_second();
    EXPECT_LT(peak_of_a_second(), 0.001F);
    while (score() == 0 && app.simulation().ticks() < 600) app.step();
    EXPECT_GT(peak_of_a_second(), 0.1F);
}

TEST_F(Breakout, ASaveGoesOnToTheHashOfAnUnbrokenRunThatIsDeterministic) {
    const support::Outcome whole = start("--monkey 1 --ticks 900 --check-determinism").wait();
    ASSERT_EQ(whole.exit_code, 0) << whole.errors;
    EXPECT_THAT(whole.output, testing::MatchesRegex("tick 900 hash [0-9a-f]{16}\n"));
    ASSERT_EQ(start("--monkey 1 --ticks 400 --save half.save").wait().exit_code, 0);
    EXPECT_EQ(start("--monkey 1 --ticks 900 --load half.save").wait().output, whole.output);
}

TEST_F(Breakout, TwoProcessesOnABadLineEndWithTheSameHash) {
    const std::string match = " --monkey 1 --ticks 180 --net-lag 50 --net-loss 5";
    support::Process host = start("--host 0 --bind 127.0.0.1 --players 2 --save end.json" + match);
    const support::Outcome guest = start("--join " + support::address_of(host) + match).wait();
    ASSERT_EQ(guest.exit_code, 0) << guest.errors;
    EXPECT_THAT(guest.output, testing::MatchesRegex("tick 180 hash [0-9a-f]{16}\n"));
    EXPECT_EQ(host.wait().output, guest.output);
    EXPECT_THAT(support::contents_of(folder / "end.json"), HasSubstr(R"("Paddle": {"player": 1)"));
}

} // namespace
