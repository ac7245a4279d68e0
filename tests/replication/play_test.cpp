// Prediction, interpolation, input, and players who come and go.

#include "match.hpp"

#include "net/endpoint.hpp"
#include "net/input/input_rules.hpp"
#include "net/replication/wire.hpp"
#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <weft/physics.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/sim/recording.hpp>

#include <map>
#include <set>

namespace arena {
namespace {

using support::mentions, testing::ElementsAre;
namespace replica = net::detail::replica;

Vec2 place_of_hero(Machine& machine, int player = 0) {
    return machine.world().get<Transform>(hero_of(machine.world(), player)).position;
}

void fire_once(Match& match, Machine& machine) {
    machine.input = firing();
    match.run(2);
    machine.input = {};
}

TEST(Prediction, AHeroMovesAtOnceAndIsNeverCorrectedWhenNothingSurprisesIt) {
    Match match;
    Machine& client = match.play({.lag = 0.2F});
    client.reruns = 0;
    client.input = moving({1, 0});
    match.run(2);
    EXPECT_GT(place_of_hero(client).x, 0);
    EXPECT_EQ(place_of_hero(match.server).x, 0);
    for (int turn = 0; turn < 50; ++turn) {
        client.input = moving(weft::rotate({1, 0}, static_cast<float>(turn)));
        match.run(7);
    }
    client.input = {};
    match.run(60);
    EXPECT_EQ(client.reruns, 0);
    EXPECT_EQ(place_of_hero(client), place_of_hero(match.server));
    EXPECT_LE(client.simulation.ticks() - match.server.simulation.ticks(), 10U);
}

TEST(Prediction, ReconcilingStartsFromTheServersStateAndReplaysPendingInput) {
    Match match;
    Machine& client = match.play({.lag = 0.3F});
    const Entity rock = match.world().spawn(Name{1}, Transform{});
    match.run(40);
    const Entity copy = named(client.world(), 1);
    client.reruns = 0;
    client.input = moving({1, 0});
    match.run(5);
    match.world().get<Transform>(hero_of(match.world(), 0)).position = {0.3F, 500.7F};
    match.world().get<Transform>(rock).position.x = 16;
    ASSERT_TRUE(match.run_until([&] { return client.reruns > 0; }));
    const Vec2 corrected = place_of_hero(client);
    const weft::Tick tick = client.simulation.ticks();
    const int reruns = client.reruns;
    ASSERT_TRUE(match.run_until([&] { return match.server.simulation.ticks() == tick; }));
    EXPECT_GT(corrected.x, 10);
    EXPECT_EQ(corrected, place_of_hero(match.server));
    match.run(60);
    EXPECT_EQ(client.reruns, reruns);
    EXPECT_EQ(client.world().get<Transform>(copy).position.x, 16);
}

TEST(Prediction, APredictedShotSoundsOnceAndHasOneBulletThoughItsTickRunsManyTimes) {
    Match match;
    Machine& shooter = match.play({.lag = 0.3F});
    Machine& other = match.play({.lag = 0.1F, .loss = 0.3F});
    shooter.reruns = 0;
    const auto surprise = [&] { ++match.world().get<Health>(hero_of(match.world(), 0)).points; };
    fire_once(match, shooter);
    EXPECT_EQ(shooter.heard.size(), 1U);
    for (int frame = 0; frame < 50; ++frame) {
        surprise();
        match.run(1);
        ASSERT_EQ(shooter.world().query<weft::With<Bullet>>().count(), 1U) << frame;
    }
    match.run(90);
    EXPECT_GT(shooter.reruns, 100);
    EXPECT_EQ(shooter.heard.size(), 1U);
    EXPECT_EQ(other.heard.size(), 1U);
    EXPECT_TRUE(shooter.world().query<weft::With<Bullet>>().empty());
}

TEST(Prediction, AShotThatACorrectionAddsSoundsOnce) {
    Match match;
    Machine& client = match.play({.lag = 0.3F});
    match.world().get<Gun>(hero_of(match.world(), 0)).automatic = true;
    match.run(200);
    ASSERT_TRUE(match.finish());
    EXPECT_GT(match.server.heard.size(), 20U);
    EXPECT_EQ(client.heard.size(), match.server.heard.size());
}

TEST(Prediction, AnEntityKeepsItsHandleAsItChangesHands) {
    Match match;
    const Entity cart = match.world().spawn(Name{1}, Transform{}, Velocity{.linear = {60, 0}});
    Machine& client = match.play({.lag = 0.2F});
    const Entity copy = named(client.world(), 1);
    const auto lead = [&] {
        return client.world().get<Transform>(copy).position.x - match.world().get<Transform>(cart).position.x;
    };
    EXPECT_LT(lead(), 0);
    match.world().add(cart, net::Owner{0});
    match.run(30);
    EXPECT_GT(lead(), 0);
    EXPECT_FALSE(client.world().has<net::Remote>(copy));

    match.world().remove<net::Owner>(cart);
    for (int frame = 0; frame < 30; ++frame) {
        match.run(1);
        ASSERT_TRUE(client.world().alive(copy)) << frame;
    }
    EXPECT_LT(lead(), 0);
    EXPECT_TRUE(client.world().has<net::Remote>(copy));
    EXPECT_FALSE(client.world().has<Velocity>(copy));
}

TEST(Prediction, AnEventGoesOnlyToThoseWhoseAreaItIsIn) {
    MatchOptions options;
    options.replication.area(100);
    Match match(options);
    Machine& shooter = match.play();
    Machine& close = match.play();
    Machine& distant = match.play();
    match.world().get<Transform>(hero_of(match.world(), 2)).position = {0, 1000};
    match.run(20);
    fire_once(match, shooter);
    match.run(30);
    EXPECT_EQ(close.heard.size(), 1U);
    EXPECT_TRUE(distant.heard.empty());
}

TEST(Prediction, AClientRunsOnlyTheSystemsThatItIsToPredict) {
    std::map<const weft::Simulation*, int> runs;
    MatchOptions options{.more_rules = [&](weft::Simulation& simulation) {
        simulation.add_system(weft::Phase::Update, [count = &runs[&simulation]] { ++*count; });
    }};
    options.replication.predict_only("arena::steer");
    Match match(options);
    Machine& client = match.play({.lag = 0.2F});
    client.input = moving({1, 0});
    match.run(2);
    EXPECT_GT(place_of_hero(client).x, 0);
    EXPECT_GT(runs[&match.server.simulation], 60);
    EXPECT_EQ(runs[&client.simulation], 0);
}

TEST(Prediction, ACharacterRunsJumpsAndMeetsWallsAsOnTheServer) {
    MatchOptions options{.more_rules = [](weft::Simulation& simulation) {
        weft::add_physics(simulation);
        simulation.add_system(weft::Phase::Update, [](weft::Query<weft::Character> heroes, const weft::Input& input) {
            for (auto [entity, hero] : heroes) {
                hero.move.x = input.axis(Action::Move) * 120;
                hero.jump = input.held(Action::Fire);
            }
        });
    }};
    options.replication.components<weft::Collider>().owner_components<weft::Character>();
    Match match(options);
    weft::TileGrid grid;
    grid.set_shape(1, weft::TileShape::solid());
    grid.fill({-20, 2}, {20, 2}, {1});
    grid.fill({8, -20}, {8, 2}, {1});
    match.world().spawn(Transform{}, grid);
    Machine& client = match.play({.lag = 0.15F});
    const Entity hero = hero_of(match.world(), 0);
    match.world().remove<Gun>(hero);
    match.world().add(hero, weft::Character{}, weft::Collider{.shape = weft::Box{{10, 16}}});
    match.run(60);
    client.reruns = 0;
    float highest = 100;
    for (int hop = 0; hop < 8; ++hop) {
        client.input = moving({1, 0});
        if (hop % 3 == 0) client.input.actions.push_back(firing().actions[0]);
        match.run(20);
        highest = std::min(highest, place_of_hero(client).y);
    }
    match.run(60);
    EXPECT_LT(highest, 0);
    EXPECT_NEAR(place_of_hero(client).x, 123, 1);
    EXPECT_EQ(place_of_hero(client), place_of_hero(match.server));
    EXPECT_EQ(client.reruns, 0);
}

TEST(Interpolation, AMoverKeepsItsPaceUnderJitterAndLoss) {
    Match match;
    match.world().spawn(Name{1}, Transform{}, Velocity{.linear = {120, 0}});
    Machine& client = match.play({.lag = 0.1F, .jitter = 0.05F, .loss = 0.1F, .reordering = 0.05F, .seed = 5});
    match.run(120);
    const auto place = [&] { return client.world().get<Transform>(named(client.world(), 1)).position.x; };
    int uneven = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        const float before = place();
        const weft::Tick tick = client.simulation.ticks();
        match.run(1);
        if (client.simulation.ticks() == tick) continue;
        const float step = (place() - before) / static_cast<float>(client.simulation.ticks() - tick);
        ASSERT_GE(step, 0);
        ASSERT_LT(step, 3);
        if (std::abs(step - 2) > 0.4F) ++uneven;
    }
    EXPECT_LT(uneven, 12);
}

TEST(Interpolation, ACrowdThatOutgrowsTheBudgetStillMovesEvenly) {
    Match match({.server = {.bytes_per_second = 8000}});
    for (int number = 0; number < 150; ++number)
        match.world().spawn(Name{number}, Transform{}, Velocity{.linear = {120, 0}});
    Machine& client = match.play({.lag = 0.1F});
    match.run(200);
    const Entity runner = named(client.world(), 75);
    for (int frame = 0; frame < 200; ++frame) {
        const float before = client.world().get<Transform>(runner).position.x;
        match.run(1);
        ASSERT_NEAR(client.world().get<Transform>(runner).position.x - before, 2, 1) << frame;
    }
}

struct Gauge {
    float smooth = 0;
    float stepped = 0;
};

TEST(Interpolation, AFieldMovesBetweenUpdatesOnlyIfTheGameSaysSo) {
    MatchOptions options{.server = {.updates_per_second = 10}};
    options.replication.components<Gauge>().interpolate<Gauge>("smooth");
    Match match(options);
    const Entity gauge = match.world().spawn(Name{1}, Gauge{});
    Machine& client = match.play();
    std::set<float> smooth;
    std::set<float> stepped;
    for (int frame = 0; frame < 120; ++frame) {
        match.world().get<Gauge>(gauge) = {static_cast<float>(frame), static_cast<float>(frame)};
        match.run(1);
        if (frame < 60) continue;
        smooth.insert(client.world().get<Gauge>(named(client.world(), 1)).smooth);
        stepped.insert(client.world().get<Gauge>(named(client.world(), 1)).stepped);
    }
    EXPECT_EQ(smooth.size(), 60U);
    EXPECT_LE(stepped.size(), 11U);
}

TEST(Interpolation, OneThatSetsOffAfterALongRestDoesNotJumpAndATeleportDoes) {
    Match match;
    const Entity walker = match.world().spawn(Name{1}, Transform{}, Velocity{});
    Machine& client = match.play();
    match.run(300);
    match.world().get<Velocity>(walker).linear = {120, 0};
    float before = 0;
    int jumps = 0;
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 30) match.world().get<Transform>(walker).teleport({1000, 0});
        match.run(1);
        const float x = client.world().get<Transform>(named(client.world(), 1)).position.x;
        if (x - std::exchange(before, x) > 2.5F) ++jumps;
    }
    EXPECT_EQ(jumps, 1);
    EXPECT_GT(before, 1000);
}

TEST(ClientInput, EveryTapArrivesUnderHeavyLoss) {
    Match match;
    Machine& client = match.play({.lag = 0.1F, .jitter = 0.05F, .loss = 0.4F, .seed = 2});
    for (int tap = 0; tap < 40; ++tap) {
        fire_once(match, client);
        match.run(20);
    }
    match.run(60);
    EXPECT_EQ(match.world().get<Gun>(hero_of(match.world(), 0)).shots, 40);
}

TEST(ClientInput, AFastClockGainsNoSpeed) {
    Match match;
    Machine& honest = match.play();
    Machine& hasty = match.play();
    hasty.clock_speed = 3;
    honest.input = hasty.input = moving({1, 0});
    match.run(300);
    EXPECT_GT(place_of_hero(match.server, 1).x, 0);
    EXPECT_LE(place_of_hero(match.server, 1).x, place_of_hero(match.server, 0).x + 5);
}

TEST(ClientInput, AMessageArrivesOnceWithItsSenderAndTheServersHandles) {
    Match match({.server = {.local_player = true}});
    for (int filler = 0; filler < 9; ++filler) match.world().spawn(Velocity{});
    const Entity crate = match.world().spawn(Name{1}, Health{10});
    Machine& client = match.play({.lag = 0.1F, .loss = 0.3F, .duplication = 0.5F});
    const Poke poke{named(client.world(), 1)};
    ASSERT_NE(poke.entity, crate);
    client.input.messages.push_back(weft::Message::from(weft::value_of(poke)));
    match.run(120);
    EXPECT_EQ(match.world().get<Health>(crate).points, 8);

    const Cheat cheat{99};
    client.input.messages.push_back(weft::Message::from(weft::value_of(cheat)));
    match.run(2);
    EXPECT_THAT(client.failure, mentions("Cheat", "Replication::messages"));
}

/// Why the server hangs up on a client that says hello, and then this.
std::string answer_to(const std::function<replica::Bytes(weft::Simulation&)>& make) {
    const support::CapturedWarnings quiet;
    Match match;
    Machine& honest = match.play();
    weft::Simulation simulation;
    add_rules(simulation);
    net::detail::Endpoint rogue(match.network.dial(), net::detail::Side::Guest, simulation, {},
                                replica::Schema(shared_rules(), simulation).model());
    std::string reason;
    for (int frame = 0; frame < 30; ++frame) {
        match.run(1);
        while (const auto event = rogue.receive(match.now)) {
            if (event->kind == net::detail::PeerEvent::Kind::Parted) reason = event->reason;
            if (event->kind != net::detail::PeerEvent::Kind::Admitted) continue;
            replica::BitWriter hello = replica::begin_message(replica::Topic::Hello);
            hello.bits(0, 64);
            rogue.send(event->peer, net::Delivery::Reliable, hello.written());
            rogue.send(event->peer, net::Delivery::Reliable, make(simulation));
        }
        rogue.flush();
    }
    EXPECT_EQ(honest.status().stage, net::Stage::Playing);
    EXPECT_THAT(match.world().resource<net::Players>().present, ElementsAre(0));
    EXPECT_EQ(match.world().resource<Score>().points, 0);
    return reason;
}

TEST(ClientInput, OneThatBreaksTheRulesIsDroppedAndTheRestPlayOn) {
    const auto mail = [](const weft::Message& message) {
        return [message](weft::Simulation& simulation) {
            weft::ByteWriter writer;
            writer.write_bytes(replica::begin_message(replica::Topic::Mail).written());
            const weft::TickInput input{.messages = {message}};
            net::detail::InputRules(simulation).write(writer, {}, {&input, 1});
            return std::move(writer).take();
        };
    };
    const auto bare = [](replica::Topic topic) {
        return [topic](weft::Simulation&) { return replica::Bytes{static_cast<std::byte>(topic)}; };
    };
    const Cheat cheat{99};
    EXPECT_THAT(answer_to(mail(weft::Message::from(weft::value_of(cheat)))), mentions("no client may send", "Cheat"));
    EXPECT_THAT(answer_to(mail({.type = "arena::Poke"})), mentions("Poke", "damaged"));
    EXPECT_THAT(answer_to(bare(replica::Topic::Controls)), mentions("ends too soon"));
    EXPECT_THAT(answer_to(bare(replica::Topic::Update)), mentions("no client sends"));
}

TEST(Seats, TheGameWaitsForItsPlayersAndTurnsAwayOneTooMany) {
    Match match({.server = {.session = {.wait_for = 2}, .max_players = 2}});
    Machine& first = match.join();
    match.run(60);
    EXPECT_EQ(first.status().stage, net::Stage::Waiting);
    EXPECT_EQ(match.server.simulation.ticks(), 0U);
    match.play();
    EXPECT_THAT(first.world().resource<net::Players>().present, ElementsAre(0, 1));
    Machine& third = match.join();
    match.run(30);
    EXPECT_THAT(third.failure, mentions("full"));

    first.session.reset();
    match.run(10);
    EXPECT_THAT(match.world().resource<net::Players>().present, ElementsAre(1));
    EXPECT_EQ(match.play().status().local_player, 0);
}

TEST(Seats, SixtyFourPlayersSeeEachOther) {
    Match match;
    for (int player = 0; player < weft::max_players; ++player) match.join();
    match.run(40);
    for (Machine& client : match.clients) EXPECT_EQ(client.world().query<weft::With<net::Owner>>().count(), 64U);
}

TEST(Seats, OneThatIsCutOffTimesOutAndComesBackAsTheSamePlayer) {
    const support::CapturedWarnings quiet;
    Match match({.server = {.session = {.timeout = 3}}});
    const Entity crate = match.world().spawn(Name{1}, Health{});
    Machine& client = match.play({.lag = 0.05F});
    match.network.cut(0);
    match.run(150);
    EXPECT_EQ(client.status().stage, net::Stage::Stalled);
    match.run(150);
    EXPECT_EQ(client.status().stage, net::Stage::Reconnecting);
    EXPECT_TRUE(match.world().resource<net::Players>().present.empty());
    match.world().destroy(crate);
    EXPECT_EQ(match.play().status().local_player, 1);

    match.network.mend(0);
    ASSERT_TRUE(match.run_until([&] { return client.status().stage == net::Stage::Playing; }));
    client.input = moving({1, 0});
    match.run(60);
    EXPECT_EQ(client.status().local_player, 0);
    EXPECT_FALSE(named(client.world(), 1));
    EXPECT_EQ(client.world().size(), 2U);
    EXPECT_GT(place_of_hero(match.server).x, 50);
}

TEST(Seats, AClientWithOtherRulesIsRefusedAndOneWhoseServerLeavesEnds) {
    Match match;
    Machine& client = match.play();
    Machine stranger;
    add_rules(stranger.simulation);
    stranger.session = net::join_replication(stranger.simulation, shared_rules().quantize<Transform>("position", 1),
                                             match.network.dial());
    const support::CapturedWarnings quiet;
    for (int frame = 0; frame < 20; ++frame) {
        match.run(1);
        stranger.run_frame(match.now);
    }
    EXPECT_THAT(stranger.failure, mentions("replication rules"));
    match.server.session.reset();
    match.run(10);
    EXPECT_EQ(client.status().stage, net::Stage::Ended);
}

TEST(ServerRun, RecordsAsAReplayThatPlaysOffline) {
    Match match({.server = {.local_player = true, .record = true}});
    match.server.input = moving({0, 1});
    Machine& client = match.play({.lag = 0.1F, .loss = 0.2F});
    client.input = moving({1, 0});
    match.run(60);
    fire_once(match, client);
    match.run(30);
    EXPECT_FALSE(client.session->replay());

    weft::Simulation offline;
    add_rules(offline);
    const auto bytes = weft::replay_to_bytes(match.server.session->replay().value()).value();
    auto player = weft::ReplayPlayer::begin(offline, weft::replay_from_bytes(bytes).value(), {}).value();
    while (!player.finished()) player.tick().value();
    EXPECT_EQ(offline.world().hash(), match.world().hash());
    EXPECT_GT(place_of_hero(match.server, 0).y, 100);
    EXPECT_GT(place_of_hero(match.server, 1).x, 100);
}

TEST(ServerRun, GoesOnFromASave) {
    Match first;
    first.world().spawn(Name{1}, Health{3});
    first.play();
    first.play();
    const std::vector<std::byte> save = weft::world_to_bytes(first.world()).value();

    bool loaded = false;
    Match second({.more_rules = [&](weft::Simulation& simulation) {
        if (std::exchange(loaded, true)) return;
        ASSERT_TRUE(weft::world_from_bytes(simulation.world(), save));
        simulation.load(simulation.snapshot());
    }});
    Machine& client = second.play();
    EXPECT_GT(client.simulation.ticks(), first.server.simulation.ticks());
    EXPECT_EQ(client.world().get<Health>(named(client.world(), 1)).points, 3);
    EXPECT_FALSE(hero_of(client.world(), 1));
}

} // namespace
} // namespace arena
