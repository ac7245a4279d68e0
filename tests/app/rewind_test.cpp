#include <weft/sim/replay.hpp>
#include <weft/weft.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

#include <csignal>
#include <thread>

namespace {

using support::error_from, support::mentions;
using weft::AppControl, weft::Phase, weft::Tick, weft::Transform;

enum class Steer { Move };

class Game {
public:
    explicit Game(std::vector<const char*> arguments = {}, std::size_t budget = 1'000'000)
        : arguments_(with_program(std::move(arguments))), app({.rewind_budget = budget, .headless = true, .threads = 1},
                                                              static_cast<int>(arguments_.size()), arguments_.data()) {
        app.bind(Steer::Move, weft::arrow_keys);
        hero = app.world().spawn(Transform{}, weft::Velocity{{60, 0}});
        app.add_system(Phase::Input, [](weft::Query<weft::Velocity> movers, const weft::Input& input) {
            for (auto [entity, velocity] : movers) velocity.linear.y = input.axis2(Steer::Move).y * 60;
        });
    }

    AppControl& control() { return app.view().resource<AppControl>(); }
    Tick ticks() { return app.simulation().ticks(); }

    void in_frame(std::uint64_t number, const std::function<void()>& action) {
        app.add_system(Phase::Frame, [number, action](const weft::FrameTime& time) {
            if (time.frame == number) action();
        });
    }

private:
    static std::vector<const char*> with_program(std::vector<const char*> arguments) {
        arguments.insert(arguments.begin(), "game");
        return arguments;
    }

    std::vector<const char*> arguments_;

public:
    weft::App app;
    weft::Entity hero;
};

TEST(Rewind, AFrameThatSeeksRunsNoTickAndTheNextTickDiscardsTheFuture) {
    Game game;
    game.app.step(100);
    game.control().rewind(30);
    game.app.step();
    EXPECT_EQ(game.ticks(), 70);
    EXPECT_EQ(game.control().timeline.last, 100);
    game.control().seek(5000);
    game.app.step();
    EXPECT_EQ(game.ticks(), 100);
    game.control().rewind(5000);
    game.app.step(3);
    EXPECT_EQ(game.control().timeline.present, 2);
    EXPECT_EQ(game.control().timeline.last, 2);
}

TEST(Rewind, InterpolationSnaps) {
    Game game;
    const auto drawn_x = [&] {
        const Transform& now = game.app.world().get<Transform>(game.hero);
        return game.app.view().resource<weft::Interpolation>().of(game.hero, now).position.x;
    };
    game.app.step(9);
    game.app.step_seconds(1.5 / 60);
    EXPECT_NEAR(drawn_x(), 9.5, 0.01);
    for (const Tick tick : {4U, 10U}) {
        game.control().seek(tick);
        game.app.step_seconds(0.001);
        EXPECT_NEAR(drawn_x(), static_cast<double>(tick), 0.01);
    }
}

TEST(Rewind, WithNoBudgetASeekNamesTheOptionAndWithTooSmallAOneTheGameGoesOn) {
    Game none({}, 0);
    none.control().rewind(1);
    EXPECT_THAT(error_from([&] { none.app.step(); }), mentions("rewind_budget"));

    Game tiny({}, 10);
    testing::internal::CaptureStderr();
    tiny.app.step(5);
    tiny.control().rewind(1);
    tiny.app.step();
    const std::string logged = testing::internal::GetCapturedStderr();
    EXPECT_THAT(logged, mentions("cannot rewind", "rewind_budget"));
    EXPECT_EQ(std::ranges::count(logged, '\n'), 1);
    EXPECT_EQ(tiny.ticks(), 5);
}

TEST(Rewind, ARecordingAcrossRewindsReplaysToTheSameHashAndCanBeSoughtIn) {
    const support::ScratchFolder folder;
    const std::string path = folder / "run.replay";
    Game played({"--record", path.c_str()});
    played.in_frame(20, [&] { played.app.inject(weft::KeyEvent{weft::Key::Down}); });
    played.in_frame(50, [&] { played.control().seek(10); });
    played.in_frame(120, [&] { played.control().seek(60); });
    played.in_frame(121, [&] { played.control().quit = true; });
    ASSERT_EQ(played.app.run(), 0);
    ASSERT_EQ(played.ticks(), 60);

    Game replayed({"--replay", path.c_str()});
    replayed.in_frame(0, [&] { replayed.control().seek(55); });
    replayed.in_frame(2, [&] { replayed.control().seek(50); });
    ASSERT_EQ(replayed.app.run(), 0);
    EXPECT_EQ(replayed.app.view().resource<weft::FrameTime>().frame, 14);
    EXPECT_EQ(replayed.app.world().hash(), played.app.world().hash());
}

volatile std::sig_atomic_t own_handler_calls = 0;

void own_handler(int /*signal*/) {
    own_handler_calls = own_handler_calls + 1;
}

TEST(Signals, StopARunCleanlyWithItsFilesWrittenAndRestoreTheEarlierHandler) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const support::ScratchFolder folder;
        const std::string replay = folder / "run.replay";
        const std::string save = folder / "run.save";
        own_handler_calls = 0;
        const auto earlier = std::signal(signal, own_handler);
        Game game({"--record", replay.c_str(), "--save", save.c_str(), "--ticks", "1000"});
        game.in_frame(5, [&] { EXPECT_EQ(Game({"--save", save.c_str(), "--ticks", "3"}).app.run(), 0); });
        game.in_frame(9, [&] { std::raise(signal); });
        game.in_frame(9, [&] { std::raise(signal); });
        EXPECT_EQ(game.app.run(), 0);
        EXPECT_EQ(own_handler_calls, 0);
        EXPECT_EQ(std::signal(signal, earlier), &own_handler);

        EXPECT_EQ(weft::load_replay(replay).value().inputs.size(), 10);
        Game loaded({"--load", save.c_str(), "--ticks", "10"});
        EXPECT_EQ(loaded.app.run(), 0);
        EXPECT_EQ(loaded.app.world().hash(), game.app.world().hash());
    }
}

TEST(Signals, OneThatIsRepeatedWhileTheGameHangsGoesToTheEarlierHandler) {
    const support::ScratchFolder folder;
    const std::string save = folder / "run.save";
    own_handler_calls = 0;
    const auto earlier = std::signal(SIGINT, own_handler);
    Game game({"--save", save.c_str(), "--ticks", "10"});
    game.in_frame(1, [] {
        std::raise(SIGINT);
        std::this_thread::sleep_for(std::chrono::milliseconds(1050));
        std::raise(SIGINT);
    });
    EXPECT_EQ(game.app.run(), 0);
    EXPECT_EQ(own_handler_calls, 1);
    std::signal(SIGINT, earlier);
}

} // namespace
