// What a client holds of the server's world.

#include "match.hpp"

#include "support/errors.hpp"

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/scene.hpp>
#include <weft/scene/tile_grid.hpp>

#include <map>

namespace arena {
namespace {

using support::error_from, support::mentions, testing::ElementsAre;

constexpr net::Faults poor{.lag = 0.1F, .jitter = 0.04F, .loss = 0.2F, .duplication = 0.1F, .reordering = 0.2F};

MatchOptions with_area(float reach) {
    MatchOptions options;
    options.replication.area(reach);
    return options;
}

Transform at(float x, float y = 0) {
    return {.position = {x, y}};
}

std::uint64_t bytes_sent_in(Match& match, int frames) {
    const std::uint64_t before = match.server.status().peers.at(0).bytes_sent;
    match.run(frames);
    return match.server.status().peers.at(0).bytes_sent - before;
}

TEST(ReplicatedState, SpawnsChangesAndRemovalsArrive) {
    Match match;
    Machine& client = match.play();
    const Entity crate = match.world().spawn(Name{1}, at(8), Health{5}, Notes{"fragile", {1, 2}});
    match.run(20);
    const Entity copy = named(client.world(), 1);
    EXPECT_EQ(client.world().get<Notes>(copy).text, "fragile");
    EXPECT_TRUE(client.world().has<net::Remote>(copy));

    match.world().get<Notes>(crate).numbers.push_back(3);
    match.world().remove<Health>(crate);
    match.world().add(crate, Stunned{});
    match.run(20);
    EXPECT_THAT(client.world().get<Notes>(copy).numbers, ElementsAre(1, 2, 3));
    EXPECT_FALSE(client.world().has<Health>(copy));
    EXPECT_TRUE(client.world().has<Stunned>(copy));

    match.world().destroy(crate);
    match.run(20);
    EXPECT_FALSE(client.world().alive(copy));
}

TEST(ReplicatedState, OnlyTheOwnerGetsOwnerComponentsAndExactValues) {
    Match match;
    Machine& owner = match.play();
    Machine& other = match.play();
    match.world().get<Transform>(hero_of(match.world(), 0)).position = {10.03F, 0};
    match.run(20);
    EXPECT_EQ(owner.world().get<Transform>(hero_of(owner.world(), 0)).position.x, 10.03F);
    EXPECT_EQ(other.world().get<Transform>(hero_of(other.world(), 0)).position.x, 10.0F);
    EXPECT_TRUE(owner.world().has<Gun>(hero_of(owner.world(), 0)));
    EXPECT_FALSE(other.world().has<Gun>(hero_of(other.world(), 0)));
}

TEST(ReplicatedState, AFieldThatIsLeftOutIsNotSent) {
    MatchOptions options;
    options.replication.leave_out<Notes>("text");
    Match match(options);
    match.world().spawn(Name{1}, Notes{"secret", {4}});
    Machine& client = match.play();
    EXPECT_EQ(client.world().get<Notes>(named(client.world(), 1)).text, "");
    EXPECT_THAT(client.world().get<Notes>(named(client.world(), 1)).numbers, ElementsAre(4));
}

TEST(ReplicatedState, AnEntityUnchangedFor40000TicksStillUpdates) {
    Match match;
    const Entity rock = match.world().spawn(Name{1}, at(0), Health{5});
    Machine& client = match.play();
    match.run(40'000);
    match.world().get<Health>(rock).points = 4;
    match.run(20);
    EXPECT_EQ(client.world().get<Health>(named(client.world(), 1)).points, 4);
}

// A connection's sequence wraps at its 36th packet.
TEST(ReplicatedState, ALatePacketNeverUndoesANewerOneAsSequenceNumbersWrap) {
    Match match;
    const Entity counter = match.world().spawn(Name{1}, Health{0});
    Machine& client = match.join({.jitter = 0.15F, .duplication = 0.3F, .reordering = 0.5F, .seed = 3});
    int seen = 0;
    for (int frame = 1; frame <= 600; ++frame) {
        match.world().get<Health>(counter).points = std::min(frame, 550);
        match.run(1);
        const auto* health = client.world().try_get<Health>(named(client.world(), 1));
        ASSERT_GE(health != nullptr ? health->points : 0, seen);
        if (health != nullptr) seen = health->points;
    }
    EXPECT_EQ(seen, 550);
}

TEST(ReplicatedState, AReferenceResolvesWhenItsEntityArrivesAndNeverToAnother) {
    Match match(with_area(100));
    const Entity prey = match.world().spawn(Name{2}, at(5000));
    match.world().spawn(Name{1}, at(0), Target{prey});
    Machine& client = match.play(poor);
    const Entity reference = client.world().get<Target>(named(client.world(), 1)).entity;
    ASSERT_TRUE(reference);
    client.input = firing();
    for (int number = 10; number < 70; ++number) {
        match.world().spawn(Name{number}, at(1), weft::Lifetime{0.2F});
        match.run(1);
        ASSERT_FALSE(client.world().alive(reference));
    }

    match.world().get<Transform>(prey) = at(20);
    ASSERT_TRUE(match.run_until([&] { return client.world().alive(reference); }));
    EXPECT_EQ(client.world().get<Name>(reference).number, 2);

    match.world().destroy(prey);
    ASSERT_EQ(match.world().spawn(Name{3}, at(20)).index(), prey.index());
    ASSERT_TRUE(match.run_until([&] { return static_cast<bool>(named(client.world(), 3)); }));
    EXPECT_EQ(client.world().get<Target>(named(client.world(), 1)).entity, reference);
    EXPECT_FALSE(client.world().alive(reference));
}

TEST(ReplicatedState, AnAreaKeepsWhatWaversAtItsEdge) {
    Match match(with_area(100));
    const Entity walker = match.world().spawn(Name{1}, at(130));
    match.world().spawn(Name{2}, at(9000), net::Interest{net::Audience::Everyone});
    match.world().spawn(Name{3}, at(0), net::Interest{net::Audience::Nobody});
    Machine& client = match.play();
    const auto held_at = [&](float x) {
        match.world().get<Transform>(walker) = at(x);
        match.run(20);
        return static_cast<bool>(named(client.world(), 1));
    };
    EXPECT_THAT((std::vector{held_at(130), held_at(100), held_at(130), held_at(140), held_at(130)}),
                ElementsAre(false, true, true, false, false));
    EXPECT_TRUE(named(client.world(), 2));
    EXPECT_FALSE(named(client.world(), 3));
}

TEST(ReplicatedState, AChildBringsItsAncestorsAndKeepsItsPlaceAmongItsSiblings) {
    Match match(with_area(100));
    World& world = match.world();
    const Entity root = world.spawn(Name{1}, at(1000));
    const Entity bare = world.spawn();
    world.set_parent(bare, root);
    std::vector<Entity> children;
    for (const int number : {2, 3, 4})
        world.set_parent(children.emplace_back(world.spawn(Name{number}, at(-1000))), bare);
    Machine& client = match.play(poor);
    world.set_parent(children[2], bare, children[0]);
    match.run(90);
    std::vector<int> numbers;
    for (const Entity child : client.world().children(client.world().children(named(client.world(), 1)).at(0)))
        numbers.push_back(client.world().get<Name>(child).number);
    EXPECT_THAT(numbers, ElementsAre(4, 2, 3));

    world.destroy(bare);
    match.run(90);
    EXPECT_FALSE(named(client.world(), 1));
}

TEST(ReplicatedState, ALevelLargerThanAPacketIsThereBeforePlayAndEditsSendLittle) {
    Match match(with_area(100));
    weft::TileGrid grid;
    weft::Random random = weft::Random::seeded(1);
    for (int cell = 0; cell < 10'000; ++cell)
        grid.set({cell % 100, cell / 100}, {static_cast<std::uint32_t>(random.range(1, 9))});
    const Entity level = match.world().spawn(Name{1}, at(-5000), grid);
    match.play();
    match.clients[0].session.reset();
    Machine& client = match.join(poor);
    ASSERT_TRUE(match.run_until([&] { return client.status().local_player.has_value(); }));
    EXPECT_TRUE(match.world().resource<net::Players>().present.empty());
    ASSERT_TRUE(match.run_until([&] { return client.status().stage == net::Stage::Playing; }));
    EXPECT_TRUE(hero_of(client.world(), *client.status().local_player));
    const auto tile = [&](weft::IVec2 cell) {
        return client.world().get<weft::TileGrid>(named(client.world(), 1)).get(cell);
    };
    EXPECT_EQ(tile({99, 99}), grid.get({99, 99}));
    EXPECT_GT(match.server.status().peers[0].bytes_sent, 4 * net::max_packet_bytes);

    match.run(120);
    const std::uint64_t quiet = bytes_sent_in(match, 90);
    for (const int cell : {1, 50, 98}) match.world().get<weft::TileGrid>(level).set({cell, cell}, {77});
    EXPECT_LT(bytes_sent_in(match, 90), quiet + 500);
    for (int cell = 0; cell < 100; ++cell)
        EXPECT_EQ(tile({cell, cell}), match.world().get<weft::TileGrid>(level).get({cell, cell}));
}

TEST(ReplicatedState, AMoverCostsAtMostEightBytesAnUpdateAndAnIdlerNothing) {
    Match match;
    match.play({.lag = 0.1F});
    const std::uint64_t empty = bytes_sent_in(match, 120);
    for (int number = 0; number < 500; ++number) match.world().spawn(Name{number}, at(1), Velocity{}, Notes{"idle"});
    match.run(60);
    EXPECT_NEAR(static_cast<double>(bytes_sent_in(match, 120)), static_cast<double>(empty), 60);
    for (int mover = 0; mover < 100; ++mover) match.world().spawn(at(1), Velocity{.linear = {150, -90}});
    match.run(60);
    EXPECT_LE(bytes_sent_in(match, 120) - empty, 8U * 100 * 60);
}

TEST(ReplicatedState, TheBudgetHoldsAndFavoursPriorityButStarvesNothing) {
    Match match({.server = {.bytes_per_second = 6000}});
    std::vector<Entity> crowd;
    crowd.reserve(300);
    for (int number = 0; number < 300; ++number)
        crowd.push_back(
            match.world().spawn(Name{number}, Health{0}, net::Interest{.priority = number < 10 ? 10.0F : 1.0F}));
    Machine& client = match.play();
    std::map<int, int> last;
    std::map<int, int> changes;
    std::uint64_t bytes = 0;
    for (int frame = 0; frame < 300; ++frame) {
        for (const Entity entity : crowd) ++match.world().get<Health>(entity).points;
        bytes += bytes_sent_in(match, 1);
        for (const int number : {0, 10, 150, 299}) {
            const int points = client.world().get<Health>(named(client.world(), number)).points;
            if (std::exchange(last[number], points) != points) ++changes[number];
        }
    }
    EXPECT_LT(bytes, 6000U * 5 * 105 / 100);
    EXPECT_GT(changes[0], 4 * changes[10]);
    for (const auto [entity, name, health] : client.world().query<const Name, const Health>())
        EXPECT_GT(health.points, name.number < 0 ? 0 : 200) << name.number;
}

TEST(ReplicatedState, ResourcesStatesAndScenesFollowTheServerWhichAloneRunsTheirBeginnings) {
    std::map<const weft::Simulation*, int> beginnings;
    Match match({.more_rules = [&](weft::Simulation& simulation) {
        const auto begin = [count = &beginnings[&simulation]] { ++*count; };
        simulation.add_system(weft::Phase::Start, begin);
        simulation.add_system(weft::Phase::Update, begin, {.when = weft::on_enter(Screen::Over)});
        weft::add_scene(simulation, "first");
        weft::add_scene(simulation, "second").on_load(begin);
    }});
    Machine& client = match.play();
    match.world().resource<Score>().points = 7;
    match.world().resource<weft::State<Screen>>().set(Screen::Over);
    match.world().resource<weft::Scenes>().push("second", {.pause_below = false});
    match.run(20);
    EXPECT_EQ(client.world().resource<Score>().points, 7);
    EXPECT_EQ(client.world().resource<weft::State<Screen>>().current, Screen::Over);
    EXPECT_EQ(client.world().resource<weft::Scenes>().top(), "second");
    EXPECT_EQ(beginnings[&match.server.simulation], 3);
    EXPECT_EQ(beginnings[&client.simulation], 0);
}

TEST(ReplicatedState, WhatAClientsSystemsDoToRemoteEntitiesIsUndone) {
    MatchOptions options{.more_rules = [](weft::Simulation& simulation) {
        simulation.add_system(weft::Phase::Update, [](World& world) {
            for (auto [entity, name, health] : world.query<const Name, Health, weft::With<net::Remote>>()) {
                --health.points;
                world.add(entity, Stunned{});
                if (name.number == 2) world.destroy(entity);
            }
        });
    }};
    options.replication.components<Velocity>();
    Match match(options);
    match.world().spawn(Name{1}, Health{5}, at(3), Velocity{.linear = {60, 0}}, weft::OwnMotion{});
    match.world().spawn(Name{2}, Health{5});
    Machine& client = match.play();
    const Entity doomed = named(client.world(), 2);
    match.run(5);
    const Entity copy = named(client.world(), 1);
    EXPECT_EQ(client.world().get<Health>(copy).points, 5);
    EXPECT_EQ(client.world().get<Transform>(copy), at(3));
    EXPECT_FALSE(client.world().has<Stunned>(copy));
    EXPECT_TRUE(client.world().alive(doomed));
}

/// All that is replicated of an entity, with names for handles. A name that `viewer` lacks reads as none.
std::string describe(const World& world, Entity entity, const World& viewer) {
    const auto name_of = [&](Entity other) {
        const auto* name = world.try_get<Name>(other);
        return name != nullptr && named(viewer, name->number) ? name->number : 0;
    };
    std::string text = weft::concat("parent ", name_of(world.parent(entity)), " children");
    for (const Entity child : world.children(entity))
        if (name_of(child) != 0) text += weft::concat(' ', name_of(child));
    text += weft::to_string(weft::value_of(world.get<Transform>(entity)));
    if (const auto* health = world.try_get<Health>(entity)) text += weft::concat(" health ", health->points);
    if (const auto* notes = world.try_get<Notes>(entity)) text += weft::concat(' ', weft::hash_text(notes->text));
    if (const auto* target = world.try_get<Target>(entity)) text += weft::concat(" target ", name_of(target->entity));
    if (const auto* owner = world.try_get<net::Owner>(entity)) text += weft::concat(" owner ", owner->player);
    return text + (world.has<Stunned>(entity) ? " stunned" : "") + (world.has<weft::Disabled>(entity) ? " off" : "");
}

/// Cuts, repeats and inserts text here and there. It may come to be larger than a packet.
Notes scribble(const Notes* before, weft::Random& random) {
    std::string text = before != nullptr ? before->text : "";
    const auto place = [&] { return static_cast<std::size_t>(random.range(0, static_cast<int>(text.size()) + 1)); };
    text.erase(place(), 40);
    const std::string repeated = text.substr(place(), 100);
    text.insert(place(), repeated);
    std::string added(random.chance(0.2F) ? 3000 : 9, ' ');
    for (char& letter : added) letter = static_cast<char>('a' + random.range(0, 2));
    return {text.insert(place(), added)};
}

void stir(World& world, weft::Random& random, std::vector<Entity>& all, int& names) {
    const auto place = [&] {
        const auto x = static_cast<float>(random.range(-300, 300));
        return at(x, static_cast<float>(random.range(-300, 300)));
    };
    std::erase_if(all, [&](Entity entity) { return !world.alive(entity); });
    if (all.size() < 60) all.push_back(world.spawn(Name{++names}, place()));
    const Entity entity = random.pick(all);
    const Entity other = random.pick(all);
    bool cycle = false;
    for (Entity above = other; above; above = world.parent(above)) cycle |= above == entity;
    switch (random.range(0, 16)) {
    case 0: world.destroy(entity); break;
    case 1: world.add(entity, Health{random.range(0, 1000)}); break;
    case 2: world.remove<Health, Notes>(entity); break;
    case 3: world.add(entity, scribble(world.try_get<Notes>(entity), random)); break;
    case 4: world.add(entity, Target{other}); break;
    case 5: world.add(entity, Stunned{}); break;
    case 6: world.remove<Stunned, weft::Disabled, net::Owner>(entity); break;
    case 7: world.set_parent(entity, cycle ? Entity{} : other); break;
    case 8: world.set_parent(entity, {}); break;
    case 9: world.add(entity, weft::Disabled{}); break;
    case 10:
        if (random.chance(0.2F)) world.add(entity, net::Owner{random.range(0, 2)});
        break;
    case 11: world.get<Transform>(hero_of(world, random.range(0, 2))) = place(); break;
    default: world.get<Transform>(entity) = place();
    }
}

class Storm : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Storm, LeavesEachClientWithExactlyTheServersStateInItsArea) {
    MatchOptions options = with_area(120);
    options.server.bytes_per_second = GetParam() % 2 == 0 ? 8000 : 64'000;
    Match match(options);
    for (std::uint64_t client = 0; client < 2; ++client) {
        net::Faults faults = poor;
        faults.seed = GetParam() * 2 + client;
        match.play(faults);
    }
    weft::Random random = weft::Random::seeded(GetParam());
    std::vector<Entity> all;
    int names = 0;
    for (int frame = 0; frame < 300; ++frame) {
        for (int change = 0; change < 4; ++change) stir(match.world(), random, all, names);
        match.run(1);
    }

    const auto compare = [&](Machine& client) {
        const World& world = match.world();
        std::vector<Vec2> viewers;
        for (const auto [entity, owner, off] : world.query<const net::Owner, weft::Maybe<const weft::Disabled>>())
            if (owner.player == client.status().local_player)
                viewers.push_back(weft::world_transform(world, entity).position);
        std::size_t held = 0;
        for (const auto [entity, name, off] : world.query<const Name, weft::Maybe<const weft::Disabled>>()) {
            float distance = 1e9F;
            const Vec2 place = weft::world_transform(world, entity).position;
            for (const Vec2 viewer : viewers)
                distance = std::min(distance, std::max(std::abs(place.x - viewer.x), std::abs(place.y - viewer.y)));
            const Entity copy = named(client.world(), name.number);
            EXPECT_TRUE(copy || distance > 120) << name.number;
            if (!copy) continue;
            ++held;
            EXPECT_TRUE(distance < 120 * 1.4F || client.world().has<weft::Children>(copy)) << name.number;
            EXPECT_EQ(describe(client.world(), copy, client.world()), describe(world, entity, client.world()));
        }
        EXPECT_EQ(client.world().size(), held);
    };
    match.run(600);
    for (Machine& client : match.clients) compare(client);
    ASSERT_TRUE(match.finish());
    for (Machine& client : match.clients) compare(client);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Storm, testing::Range<std::uint64_t>(0, 12));

TEST(ReplicationRules, AMistakeIsNamed) {
    struct Raw {
        int* pointer;
    };
    const auto starting = [](const net::Replication& rules) { return error_from([&] { Match match({rules}); }); };
    EXPECT_THAT(error_from([] { net::Replication().components<Raw>(); }), mentions("Raw", "not reflected"));
    EXPECT_THAT(error_from([] { net::Replication().quantize<Transform>("positon", 1); }),
                mentions("did you mean 'position'"));
    EXPECT_THAT(error_from([] { net::Replication().quantize<Transform>("position", 0); }), mentions("above 0"));
    EXPECT_THAT(error_from([] { net::Replication().event_at<Bang>("player"); }), mentions("no Vec2 or Entity"));
    EXPECT_THAT(starting(shared_rules().quantize<Health>("points", 1)), mentions("Health.points", "no float"));
    EXPECT_THAT(starting(shared_rules().leave_out<Cheat>("points")), mentions("Cheat", "not among"));
    EXPECT_THAT(starting(shared_rules().messages<Score>()), mentions("Score", "MessageReader"));
    EXPECT_THAT(starting(shared_rules().predict_only("arena::stear")), mentions("did you mean 'arena::steer'"));
}

} // namespace
} // namespace arena
