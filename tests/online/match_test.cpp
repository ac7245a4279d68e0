// Apps in one process, which host, join and leave as a menu would.

#include "dots/dots.hpp"
#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <weft/app/loader.hpp>
#include <weft/app/online.hpp>
#include <weft/net/test_network.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/edit.hpp>
#include <weft/weft.hpp>

namespace {

using dots::Model, support::mentions, weft::Key, weft::Phase, weft::Transform, weft::Vec2, weft::net::Stage;

struct Machine {
    explicit Machine(Model model) {
        dots::add_game(app, model);
        // It would throw in a world that has not started.
        app.add_system(Phase::Frame, [this](const dots::Board& /*board*/) { ++frames_seen; });
        app.add_system(Phase::Frame, [this](weft::EventReader<weft::Confirmed<dots::Beat>> beats) {
            for (const auto& beat : beats) last_confirmed = beat.tick;
        });
    }

    weft::Online& online() { return app.view().resource<weft::Online>(); }
    weft::AppControl& control() { return app.view().resource<weft::AppControl>(); }
    weft::Loader& loader() { return app.view().resource<weft::Loader>(); }
    weft::Tick ticks() { return app.simulation().ticks(); }
    void hold(Key key, bool down = true) { app.inject(weft::KeyEvent{.key = key, .down = down}); }
    void warp(Vec2 to) { app.view().resource<weft::Messages>().send(dots::Warp{to}); }

    weft::Entity dot(int player) {
        for (auto [entity, dot] : app.world().query<const dots::Dot>())
            if (dot.player == player) return entity;
        return {};
    }
    Vec2 place(int player) { return app.world().get<Transform>(dot(player)).position; }
    Vec2 drawn(int player) {
        const auto& now = app.world().get<Transform>(dot(player));
        return app.view().resource<weft::Interpolation>().of(dot(player), now).position;
    }

    int frames_seen = 0;
    weft::Tick last_confirmed = 0;
    weft::App app{{.headless = true, .threads = 1}};
};

class Pair {
protected:
    explicit Pair(Model model) : host(model), guest(model) {}

    void step(int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) {
            host.app.step();
            guest.app.step();
        }
    }

    void connect(float lag = 0.2F) {
        host.online().host({.link = network.listen()});
        guest.online().join({.link = network.dial({.lag = lag})});
        step(150);
        ASSERT_EQ(guest.online().status().stage, Stage::Playing) << guest.online().problem();
    }

    support::CapturedWarnings warnings;
    weft::net::TestNetwork network;
    Machine host;
    Machine guest;
};

class Match : public testing::TestWithParam<Model>, protected Pair {
protected:
    Match() : Pair(GetParam()) {}
};

class RollbackMatch : public testing::Test, protected Pair {
protected:
    RollbackMatch() : Pair(Model::Rollback) {}
};

INSTANTIATE_TEST_SUITE_P(, Match, testing::Values(Model::Rollback, Model::Server),
                         [](const auto& each) { return each.param == Model::Rollback ? "Rollback" : "Server"; });

TEST_P(Match, OfflineThereIsPlayerZeroAndEachTickIsFinal) {
    host.app.step(5);
    EXPECT_FALSE(host.online().in_match());
    EXPECT_EQ(host.online().local_player(), 0);
    EXPECT_EQ(host.online().status().stage, Stage::Playing);
    EXPECT_TRUE(host.dot(0));
    EXPECT_EQ(host.last_confirmed, 4U);
    EXPECT_THROW(weft::add_rollback(guest.app), weft::Error);
}

TEST_P(Match, AGuestsKeysAndMessagesAreItsOwnPlayers) {
    connect();
    EXPECT_TRUE(host.online().hosting());
    EXPECT_EQ(guest.online().local_player(), 1);
    guest.warp({0, 300});
    step(30);
    guest.hold(Key::Right);
    step(10);
    guest.hold(Key::Right, false);
    step(60);
    for (Machine* machine : {&host, &guest}) {
        EXPECT_EQ(machine->place(0), Vec2{});
        EXPECT_EQ(machine->place(1), (Vec2{50, 300}));
    }
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_P(Match, NoTickRunsUntilThePlayersAreThere) {
    host.online().host({.wait_for = 2, .link = network.listen()});
    host.app.step(30);
    const weft::Tick waiting_at = host.ticks();
    host.app.step(30);
    EXPECT_EQ(host.ticks(), waiting_at);
    EXPECT_EQ(host.online().status().stage, Stage::Waiting);
    guest.online().join({.link = network.dial()});
    step(60);
    EXPECT_GT(host.ticks(), waiting_at);
}

TEST_P(Match, NoFrameSystemRunsWhileConnectingAndEscapeGoesBack) {
    guest.app.step(7);
    const weft::Hash own = guest.app.world().hash();
    const auto silent_host = network.listen();
    guest.online().join({.link = network.dial()});
    guest.app.step(20);
    EXPECT_EQ(guest.frames_seen, 7);
    EXPECT_EQ(guest.online().status().stage, Stage::Connecting);

    guest.control().paused = true;
    guest.hold(Key::Escape);
    guest.app.step();
    EXPECT_FALSE(guest.online().in_match());
    EXPECT_EQ(guest.app.world().hash(), own);
    EXPECT_EQ(guest.frames_seen, 8);
}

TEST_P(Match, AGuestWhoLeavesIsBackInItsOwnGameAndCanJoinAgain) {
    guest.warp({7, 7});
    guest.app.step(3);
    connect();
    guest.online().leave();
    step(40);
    EXPECT_EQ(guest.ticks(), 43U);
    EXPECT_EQ(guest.last_confirmed, 42U);
    EXPECT_EQ(guest.place(0), (Vec2{7, 7}));
    EXPECT_FALSE(host.dot(1));

    guest.online().join({.link = network.dial()});
    step(90);
    EXPECT_TRUE(host.dot(guest.online().local_player()));
    EXPECT_EQ(guest.place(0), Vec2{});
}

TEST_P(Match, AHostWhoLeavesPlaysOnAloneAndItsGuestIsToldWhy) {
    connect();
    const weft::Tick left_at = host.ticks();
    host.online().leave();
    step(30);
    EXPECT_EQ(host.ticks(), left_at + 30);
    EXPECT_EQ(host.last_confirmed + 1, host.ticks());
    EXPECT_FALSE(host.dot(1));
    EXPECT_FALSE(guest.online().in_match());
    EXPECT_NE(guest.online().problem(), "");
}

TEST_P(Match, AWrongKeyOrAddressIsAMenusProblemAndNotTheRuns) {
    host.online().host({.key = "right", .link = network.listen()});
    guest.online().join({.key = "wrong", .link = network.dial()});
    step(30);
    EXPECT_FALSE(guest.online().in_match());
    EXPECT_THAT(guest.online().problem(), mentions("key"));
    guest.online().join({.address = "no port"});
    step();
    EXPECT_THAT(guest.online().problem(), mentions("HOST:PORT"));
}

TEST_P(Match, APauseRestsTheControlsWhileTheGameAndItsMenusGoOn) {
    connect();
    guest.control().paused = true;
    guest.hold(Key::Right);
    const weft::Tick before = guest.ticks();
    guest.frames_seen = 0;
    step(40);
    EXPECT_GE(guest.ticks(), before + 39);
    EXPECT_EQ(guest.frames_seen, 40);
    EXPECT_TRUE(guest.control().paused);
    EXPECT_EQ(host.place(1), Vec2{});
}

TEST_P(Match, SpeedSeeksEditsAndLoadsAreSetAsideWithAWord) {
    host.app.step();
    const weft::Snapshot early = host.app.simulation().snapshot();
    connect();
    const weft::Tick before = host.ticks();
    host.control().time_scale = 4;
    host.control().rewind(10);
    host.app.view().resource<weft::Messages>().send(weft::Edit::destroy(host.dot(0)));
    host.app.simulation().load(early);
    step(90);
    EXPECT_NEAR(static_cast<double>(host.ticks() - before), 90, 1);
    EXPECT_TRUE(host.dot(0) && host.dot(1) && guest.dot(0));
    EXPECT_EQ(guest.online().status().stage, Stage::Playing) << guest.online().problem();
    EXPECT_THAT(warnings.take(), testing::UnorderedElementsAre(mentions("time_scale"), mentions("rewind"),
                                                               mentions("edit"), mentions("loading")));
}

TEST_P(Match, LoadingAWorldOfTheSameTickIsUndoneToo) {
    connect();
    weft::World other;
    other.restore(host.app.world().snapshot());
    other.destroy(host.dot(0));
    ASSERT_TRUE(weft::world_from_bytes(host.app.world(), weft::world_to_bytes(other).value()));
    step(60);
    EXPECT_TRUE(host.dot(0) && guest.dot(0));
    EXPECT_TRUE(guest.online().in_match()) << guest.online().problem();
    EXPECT_THAT(warnings.take(), testing::ElementsAre(mentions("loading")));
}

TEST_P(Match, ALoadThatAMenuAsksForInAMatchIsRefusedAndDoesNotComeLater) {
    host.app.step();
    const weft::Snapshot early = host.app.simulation().snapshot();
    connect();
    host.loader().load(early);
    step();
    EXPECT_THAT(warnings.take(), testing::ElementsAre(mentions("load")));
    const weft::Tick left_at = host.ticks();
    host.online().leave();
    step(2);
    EXPECT_EQ(host.ticks(), left_at + 2);
}

TEST_P(Match, AMenuCanLoadAndHostOrLeaveAndLoadInOneFrame) {
    host.warp({9, 9});
    host.app.step(2);
    const weft::Snapshot saved = host.app.simulation().snapshot();
    host.warp({1, 1});
    host.app.step();
    host.loader().load(saved);
    connect();
    EXPECT_EQ(guest.place(0), (Vec2{9, 9}));

    guest.online().leave();
    guest.loader().load(saved);
    step();
    EXPECT_LE(guest.ticks(), 3U);
    EXPECT_EQ(guest.place(0), (Vec2{9, 9}));
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_F(RollbackMatch, ACorrectionStillFadesAfterTheHostHasLeft) {
    const auto push_the_host = [](weft::Query<const dots::Dot, Transform> all, const weft::Input& input) {
        for (auto [entity, dot, at] : all)
            if (dot.player == 0) at.position += input.player(1).axis2(dots::Action::Move) * 5;
    };
    for (Machine* machine : {&host, &guest}) machine->app.add_system(Phase::Update, push_the_host);
    connect();
    guest.hold(Key::Right);
    for (int frame = 0; frame < 30 && host.place(0).x == 0; ++frame) step();
    ASSERT_NE(host.drawn(0), host.place(0));
    host.online().leave();
    step();
    EXPECT_NE(host.drawn(0), host.place(0));
    step(7);
    EXPECT_EQ(host.drawn(0), host.place(0));
}

TEST_F(RollbackMatch, ACorrectionFadesInATenthOfASecond) {
    connect();
    guest.hold(Key::Right);
    for (int frame = 0; frame < 30 && host.place(1).x == 0; ++frame) step();
    // All but this frame's own tick is still to be shown.
    const float error = host.place(1).x - 5;
    ASSERT_GE(error, 15);
    EXPECT_FLOAT_EQ(host.drawn(1).x, 5);
    step(3);
    EXPECT_NEAR(host.place(1).x - host.drawn(1).x, error / 2, 0.01F);
    step(4);
    EXPECT_EQ(host.drawn(1), host.place(1));
}

TEST_F(RollbackMatch, ATeleportThatACorrectionBringsSnaps) {
    connect();
    guest.warp({400, 0});
    for (int frame = 0; frame < 30 && host.place(1).x == 0; ++frame) step();
    EXPECT_GT(host.online().status().rollback_depth, 0);
    EXPECT_EQ(host.drawn(1), (Vec2{400, 0}));
}

TEST_F(RollbackMatch, AFollowingCameraKeepsTrailingThroughCorrections) {
    connect();
    const weft::Entity camera =
        host.app.view().spawn(Transform{}, weft::Camera{}, weft::CameraFollow{.target = host.dot(1), .lag = 0.5F});
    step();
    int rollbacks = 0;
    float last = host.app.view().get<Transform>(camera).position.x;
    for (int frame = 0; frame < 90; ++frame) {
        guest.hold(Key::Right, frame % 30 < 20);
        step();
        rollbacks += host.online().status().rollback_depth > 0 ? 1 : 0;
        const float now = host.app.view().get<Transform>(camera).position.x;
        EXPECT_LT(std::abs(now - std::exchange(last, now)), 5);
    }
    EXPECT_GE(rollbacks, 5);
    EXPECT_GT(last, 100);
}

TEST_F(RollbackMatch, TheGameIsStillDrawnWhileTheHostIsCalledAgain) {
    connect();
    network.cut(0);
    step(60);
    EXPECT_EQ(guest.online().status().stage, Stage::Stalled);
    guest.frames_seen = 0;
    step(300);
    EXPECT_EQ(guest.online().status().stage, Stage::Reconnecting);
    EXPECT_EQ(guest.frames_seen, 300);
    network.mend(0);
    step(400);
    EXPECT_EQ(guest.online().status().stage, Stage::Playing);
    EXPECT_TRUE(host.dot(1));
}

TEST(Corrections, AreDrawnBetweenTicksAndLeaveWhatWasSpawnedMeanwhileToSnap) {
    weft::World world;
    weft::Interpolation interpolation;
    weft::Tick& tick = world.insert_resource(weft::Time{}).tick;
    const weft::Entity old = world.spawn(Transform{});
    interpolation.expect_correction(world, 0);
    tick = 9;
    const weft::Entity young = world.spawn(Transform{});
    interpolation.remember(world);
    tick = 10;
    const auto move_both = [&](float x) {
        world.get<Transform>(old).position.x = world.get<Transform>(young).position.x = x;
    };
    move_both(10);

    interpolation.expect_correction(world, 0);
    move_both(110);
    interpolation.correct(world, 4);
    interpolation.begin_frame(world, 0.5F);
    EXPECT_FLOAT_EQ(interpolation.of(old, world.get<Transform>(old)).position.x, 5);
    EXPECT_FLOAT_EQ(interpolation.of(young, world.get<Transform>(young)).position.x, 110);
}

} // namespace
