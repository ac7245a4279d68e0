// Outages, secrets, and servers that do the unusual.

#include "match.hpp"

#include "net/replication/pooled_map.hpp"
#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <weft/core/random.hpp>

#include <map>

namespace arena {
namespace {

using support::mentions, testing::ElementsAre;

/// Runs frames until the client has run one more tick.
void run_one_tick(Match& match, Machine& client, weft::TickInput input) {
    client.input = std::move(input);
    const weft::Tick ticks = client.simulation.ticks();
    ASSERT_TRUE(match.run_until([&] { return client.simulation.ticks() > ticks; }));
    client.input = {};
}

std::string noise(std::size_t size, std::uint64_t seed) {
    weft::Random random = weft::Random::seeded(seed);
    std::string text(size, ' ');
    for (char& letter : text) letter = static_cast<char>('a' + random.range(0, 26));
    return text;
}

TEST(Outage, EachOfSeveralTapsWithinItCountsOnce) {
    for (const float lag : {0.0F, 0.1F}) {
        Match match;
        Machine& client = match.play({.lag = lag});
        match.network.cut(0);
        for (int tap = 0; tap < 8; ++tap) {
            if (tap == 6) match.network.mend(0);
            run_one_tick(match, client, firing());
            run_one_tick(match, client, {});
        }
        match.run(60);
        EXPECT_EQ(match.world().get<Gun>(hero_of(match.world(), 0)).shots, 8) << lag;
    }
}

TEST(Outage, AStreamOfMessagesCatchesUpAfterIt) {
    Match match;
    const Entity crate = match.world().spawn(Name{1}, Health{0});
    Machine& client = match.play({.lag = 0.05F});
    const Poke poke{named(client.world(), 1)};
    for (int sent = 0; sent < 100; ++sent) {
        if (sent == 10) match.network.cut(0);
        if (sent == 60) match.network.mend(0);
        run_one_tick(match, client, {.messages = {weft::Message::from(weft::value_of(poke))}});
    }
    match.run(4);
    EXPECT_EQ(match.world().get<Health>(crate).points, -100);
}

TEST(ClientInput, ADirectionLongerThanOneGainsNoSpeed) {
    Match match({.replication = shared_rules().direction(Action::Move)});
    Machine& honest = match.play();
    Machine& cheat = match.clients.emplace_back();
    add_rules(cheat.simulation);
    cheat.session = net::join_replication(cheat.simulation, shared_rules(), match.network.dial());
    match.run(60);
    honest.reruns = 0;
    honest.input = moving({1, 1});
    cheat.input = moving({2e6F, -2e6F});
    match.run(60);
    for (const int player : {0, 1})
        EXPECT_NEAR(weft::length(match.world().get<Velocity>(hero_of(match.world(), player)).linear), 123, 0.2);
    EXPECT_EQ(honest.reruns, 0);
    EXPECT_GT(cheat.reruns, 0);
}

TEST(Secrets, AnOwnerComponentStaysOneThoughItIsListedForAllToo) {
    MatchOptions options;
    options.replication.owner_components<Health, net::Owner>();
    Match match(options);
    Machine& owner = match.play();
    Machine& other = match.play();
    EXPECT_TRUE(owner.world().has<Health>(hero_of(owner.world(), 0)));
    EXPECT_FALSE(other.world().has<Health>(hero_of(other.world(), 0)));
    EXPECT_TRUE(other.world().has<net::Owner>(hero_of(other.world(), 0)));
}

TEST(Secrets, AnEventAtAnEntityGoesToItsHoldersAndNotToThoseOfTheLastWithItsIndex) {
    std::vector<Entity> subjects;
    MatchOptions options{.more_rules = [&](weft::Simulation& simulation) {
        simulation.add_system(weft::Phase::Update,
                              [&](weft::EventWriter<Target> events) {
                                  for (const Entity subject : std::exchange(subjects, {})) events.send({subject});
                              },
                              {.name = "tell"});
    }};
    options.replication.event_at<Target>("entity").authority_only("tell");
    Match match(options);
    const Entity seen = match.world().spawn(Name{1});
    Machine& client = match.join({.lag = 0.1F});
    std::vector<Entity> told;
    client.simulation.add_system(weft::Phase::Frame, [&](weft::EventReader<Target> events) {
        for (const Target& event : events) told.push_back(event.entity);
    });
    match.run(120);
    const Entity copy = named(client.world(), 1);
    match.world().destroy(seen);
    const Entity hidden = match.world().spawn(Name{2}, net::Interest{net::Audience::Nobody});
    ASSERT_EQ(hidden.index(), seen.index());
    subjects = {seen, hidden, match.world().spawn(Name{3})};
    match.run(60);
    EXPECT_THAT(told, ElementsAre(copy, named(client.world(), 3)));
}

TEST(Secrets, AChildWithNoTransformIsWhereItsAncestorIs) {
    MatchOptions options;
    options.replication.area(100);
    Match match(options);
    World& world = match.world();
    const Entity chest = world.spawn(Name{1}, Transform{.position = {5000, 0}});
    const Entity drawer = world.spawn();
    world.set_parent(drawer, chest);
    world.set_parent(world.spawn(Name{2}), drawer);
    Machine& client = match.play();
    const auto held_at = [&](float x) {
        world.get<Transform>(chest).position.x = x;
        match.run(20);
        return client.world().size() - 1;
    };
    EXPECT_THAT((std::vector{held_at(5000), held_at(0), held_at(5000)}), ElementsAre(0, 3, 0));
    world.remove<Transform>(chest);
    match.run(20);
    EXPECT_TRUE(named(client.world(), 2));
}

TEST(Joining, AClientHearsNothingOfWhatHappenedWhileItLoaded) {
    Match match({.server = {.local_player = true, .bytes_per_second = 8000}});
    match.world().spawn(Name{1}, Notes{noise(20'000, 1)});
    match.run(2);
    match.world().get<Gun>(hero_of(match.world(), 0)).automatic = true;
    Machine& client = match.join();
    ASSERT_TRUE(match.run_until([&] { return client.status().stage == net::Stage::Playing; }));
    EXPECT_GT(match.server.heard.size(), 10U);
    EXPECT_LE(client.heard.size(), 2U);
}

struct Pair {
    int one = 0;
    int other = 0;
};

TEST(Joining, AClientThatLeavesOutAnotherFieldIsRefused) {
    const support::CapturedWarnings quiet;
    Match match({.replication = shared_rules().components<Pair>().leave_out<Pair>("one")});
    Machine& stranger = match.clients.emplace_back();
    add_rules(stranger.simulation);
    stranger.session = net::join_replication(
        stranger.simulation, shared_rules().components<Pair>().leave_out<Pair>("other"), match.network.dial());
    match.run(20);
    EXPECT_THAT(stranger.failure, mentions("replication rules"));
}

TEST(Prediction, OwnedSiblingsFollowAChangeOfOrder) {
    Match match;
    World& world = match.world();
    Machine& client = match.play();
    const Entity hero = hero_of(world, 0);
    std::vector<Entity> cards;
    for (const int number : {1, 2})
        world.set_parent(cards.emplace_back(world.spawn(Name{number}, net::Owner{0})), hero);
    match.run(30);
    world.set_parent(cards[1], hero, cards[0]);
    match.run(30);
    EXPECT_THAT(client.world().children(hero_of(client.world(), 0)),
                ElementsAre(named(client.world(), 2), named(client.world(), 1)));
}

TEST(Prediction, AHeroIsNotPulledBackWhileAChangeLargerThanAPacketIsOnItsWay) {
    Match match;
    Machine& client = match.play({.lag = 0.2F});
    client.input = moving({1, 0});
    match.run(60);
    match.world().add(hero_of(match.world(), 0), Notes{noise(5000, 1)});
    const Entity hero = hero_of(client.world(), 0);
    for (int frame = 0; frame < 90; ++frame) {
        const float before = client.world().get<Transform>(hero).position.x;
        match.run(1);
        ASSERT_GE(client.world().get<Transform>(hero).position.x, before) << frame;
    }
    EXPECT_EQ(client.world().get<Notes>(hero).text, noise(5000, 1));
}

TEST(Prediction, AHeroThatNeverFitsAPacketStillPlays) {
    Match match;
    Machine& client = match.play({.lag = 0.1F});
    for (std::uint64_t frame = 0; frame < 200; ++frame) {
        match.world().add(hero_of(match.world(), 0), Notes{noise(2000, frame)});
        match.run(1);
        ASSERT_EQ(client.status().stage, net::Stage::Playing) << frame;
    }
    EXPECT_TRUE(client.world().has<Notes>(hero_of(client.world(), 0)));
}

TEST(ServerRun, ClientsFollowALoadInTheMiddleOfTheGame) {
    Match match;
    const Entity crate = match.world().spawn(Name{1}, Health{3});
    Machine& client = match.play({.lag = 0.1F, .jitter = 0.05F, .loss = 0.2F, .reordering = 0.5F, .seed = 4});
    const weft::Snapshot save = match.server.simulation.snapshot();
    for (int load = 0; load < 3; ++load) {
        match.world().spawn(Name{2}, Transform{}, Velocity{.linear = {60, 0}});
        match.world().get<Health>(crate).points = 1;
        match.run(200);
        match.server.simulation.load(save);
        match.run(150);
        EXPECT_EQ(client.world().get<Health>(named(client.world(), 1)).points, 3);
        EXPECT_FALSE(named(client.world(), 2));
        run_one_tick(match, client, firing());
        match.run(60);
        EXPECT_EQ(match.world().get<Gun>(hero_of(match.world(), 0)).shots, 1);
        EXPECT_EQ(std::exchange(client.heard, {}).size(), 1U);
    }
}

TEST(PooledMap, KeepsEachValueInItsPlaceAsOthersComeAndGo) {
    net::detail::replica::PooledMap<int> map;
    std::map<std::uint64_t, int*> places;
    weft::Random random = weft::Random::seeded(1);
    for (int step = 0; step < 20'000; ++step) {
        const auto key = static_cast<std::uint64_t>(random.range(0, 250));
        int*& place = places[key];
        ASSERT_EQ(map.find(key), place) << step;
        if (std::exchange(place, nullptr) != nullptr) {
            map.erase(key);
        } else {
            place = &map[key];
            ASSERT_EQ(std::exchange(*place, 1), 0);
        }
    }
}

} // namespace
} // namespace arena
