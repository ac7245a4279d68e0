#include "worlds.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/random.hpp>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace worlds {
namespace {

using weft::EventReader, weft::EventWriter, weft::JobPool, weft::ParallelCommands, weft::Phase, weft::Query;

/// Two callers get through only if they are here at the same time.
class Rendezvous {
public:
    bool meet() {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        for (++arrived_; arrived_ < 2 && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
        return arrived_ >= 2;
    }

private:
    std::atomic<int> arrived_ = 0;
};

template <class Left, class Right>
void expect_overlap() {
    JobPool jobs(2);
    World world;
    world.use_jobs(&jobs);
    world.insert_resource(Score{});
    weft::Schedule schedule(world);
    Rendezvous both;
    schedule.add_system(Phase::Update, [&](Left /*left*/) { EXPECT_TRUE(both.meet()); });
    schedule.add_system(Phase::Late, [&](Right /*right*/) { EXPECT_TRUE(both.meet()); });
    schedule.run_tick();
}

TEST(Threads, SystemsThatCannotObserveEachOtherOverlap) {
    expect_overlap<Query<Health, const Name>, Query<Armour, const Name>>();
    expect_overlap<Query<Health, With<Frozen>>, Query<Health, Without<Frozen>>>();
    expect_overlap<const Score&, const Score*>();
    expect_overlap<EventReader<Score>, Commands>();
}

TEST(Threads, FrameSystemsStayOnTheCallingThread) {
    JobPool jobs(4);
    World world;
    World view(weft::Role::View);
    world.use_jobs(&jobs);
    view.use_jobs(&jobs);
    weft::Schedule schedule(world, &view);
    std::vector<std::thread::id> threads;
    for (int system = 0; system < 8; ++system)
        schedule.add_system(Phase::Frame, [&] { threads.push_back(std::this_thread::get_id()); });
    schedule.run_frame();
    EXPECT_EQ(threads, std::vector(8, std::this_thread::get_id()));
}

/// Depends on the order of its calls.
void stir(int& value, int with) {
    value = static_cast<int>((static_cast<unsigned>(value) * 31U + static_cast<unsigned>(with)) % 1'000'003U);
}

template <class To, class From, class... Filters>
void mix(Query<To, const From, Filters...> query) {
    query.each([](To& to, const From& from) { stir(to.value, from.value); });
}

template <class To, class From>
void mix_in_parallel(Query<To, Maybe<const From>> query) {
    query.par_each([](To& to, const From* from) { stir(to.value, from != nullptr ? from->value : 1); });
}

void tally(Query<const Armour> query, Score& score) {
    for (auto [entity, armour] : query) stir(score.value, armour.value);
}

void heal_first(Query<Health> query, const Score& score) {
    if (const Entity first = query.first()) stir(query.get<Health>(first).value, score.value);
}

template <class T>
void report(Query<const T> query, EventWriter<T> events) {
    for (auto [entity, part] : query)
        if (part.value % 64 == 0) events.send(part);
}

template <class Event, class To>
void absorb(EventReader<Event> events, Query<To> query) {
    int sum = 0;
    for (const Event& event : events) stir(sum, event.value);
    query.each([&](To& to) { stir(to.value, sum); });
}

void churn(Query<const Health> query, Commands commands) {
    query.par_each(commands, [](ParallelCommands& local, Entity entity, const Health& health) {
        if (health.value % 50 == 0) local.destroy(entity);
        if (health.value % 50 == 1) local.spawn(Health{health.value + 1}, Armour{});
        if (health.value % 50 == 2) local.add(entity, Poison{health.value});
        if (health.value % 50 == 3) local.send(health);
    });
}

void thaw(Query<const Armour> query, Commands commands) {
    for (auto [entity, armour] : query) {
        if (armour.value % 20 == 0) commands.add(entity, Frozen{});
        if (armour.value % 20 == 1) commands.remove<Frozen, Poison>(entity);
    }
}

void recruit(World& world) {
    world.spawn(Health{world.resource<Score>().value}, Poison{});
}

template <auto... Functions>
void add_one_of(weft::Schedule& schedule, weft::Random& random) {
    const std::uint64_t chosen = random.below(sizeof...(Functions));
    const auto phase = static_cast<Phase>(static_cast<int>(Phase::Input) + random.range(0, 4));
    weft::SystemOptions options{.priority = random.range(-1, 2)};
    if (random.chance(0.1F))
        options.when = weft::Condition::on<Score>([](const Score& score) { return score.value % 2 == 0; });
    std::uint64_t index = 0;
    ((index++ == chosen ? schedule.add_system<Functions>(phase, options) : void()), ...);
}

std::vector<weft::Hash> hashes_of(std::uint64_t seed, int systems, unsigned threads) {
    JobPool jobs(threads);
    World world;
    world.use_jobs(&jobs);
    world.insert_resource(Score{});
    for (int value = 0; value < 600; ++value) world.spawn(Health{value}, Armour{value * 7});
    weft::Schedule schedule(world);
    weft::Random random = weft::Random::seeded(seed);
    for (int system = 0; system < systems; ++system) {
        add_one_of<mix<Health, Armour, With<Frozen>>, mix<Health, Armour, Without<Frozen>>, mix<Armour, Health>,
                   mix<Poison, Armour>, mix<Health, Poison>, mix_in_parallel<Armour, Poison>,
                   mix_in_parallel<Poison, Health>, tally, heal_first, report<Health>, report<Poison>,
                   absorb<Health, Poison>, absorb<Poison, Armour>, churn, thaw, recruit>(schedule, random);
    }
    std::vector<weft::Hash> hashes;
    for (int tick = 0; tick < 5; ++tick) {
        schedule.run_tick();
        hashes.push_back(world.hash());
    }
    EXPECT_EQ(hashes.back(), rebuilt(world).hash());
    return hashes;
}

TEST(Threads, RandomSchedulesHashAlikeOnOneTwoAndEight) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const int systems = seed == 0 ? 400 : 24;
        const std::vector<weft::Hash> serial = hashes_of(seed, systems, 1);
        EXPECT_EQ(hashes_of(seed, systems, 2), serial) << seed;
        EXPECT_EQ(hashes_of(seed, systems, 8), serial) << seed;
    }
}

TEST(Threads, AThrowInOneOfTwoOverlappingSystemsReachesTheCaller) {
    JobPool jobs(2);
    World world;
    world.use_jobs(&jobs);
    weft::Schedule schedule(world);
    schedule.add_system(Phase::Update, [] { throw std::runtime_error("first"); });
    schedule.add_system(Phase::Update, [](Commands commands) { commands.spawn(Health{}); });
    EXPECT_THROW(schedule.run_tick(), std::runtime_error);
    world.spawn();
    EXPECT_EQ(world.size(), 1U);
}

class ParEach : public testing::Test {
protected:
    ParEach() { world.use_jobs(&jobs); }

    JobPool jobs{4};
    World world;
    Entities all = spawn_numbered(world, 3000);
    Commands commands{world};
};

TEST_F(ParEach, VisitsEachRowOnceOnSeveralThreads) {
    Rendezvous ends;
    world.query<Health>().par_each([&](Health& health) {
        if (health.value == 0 || health.value == 2999) EXPECT_TRUE(ends.meet());
        health.value += 5000;
    });
    int expected = 5000;
    for (auto [entity, health] : world.query<const Health>()) ASSERT_EQ(health.value, expected++);
}

TEST_F(ParEach, MergesCommandsInRowOrder) {
    World serial = restored(world.snapshot());
    const auto ask = [](const auto& asked, Entity entity, const Health& health) {
        if (health.value % 3 == 0) asked.spawn(Name{std::to_string(health.value)});
        if (health.value % 5 == 0) asked.destroy(entity);
        if (health.value % 7 == 0) asked.send(health);
    };
    const Commands in_order(serial);
    for (int round = 0; round < 2; ++round) {
        world.query<const Health>().par_each(commands, ask);
        serial.query<const Health>().each([&](Entity entity, const Health& health) { ask(in_order, entity, health); });
    }
    commands.apply();
    in_order.apply();
    EXPECT_EQ(world.hash(), serial.hash());
}

TEST_F(ParEach, RefusesChangesThatOtherThreadsCouldSee) {
    const auto refusal = [&](weft::FunctionRef<void(Entity)> change) {
        return error_from([&] { world.query<With<Health>>().par_each(change); });
    };
    const weft::Hash hash = world.hash();
    EXPECT_THAT(refusal([&](Entity) { world.spawn(Health{}); }), mentions("cannot spawn", "other threads"));
    EXPECT_THAT(refusal([&](Entity entity) { world.destroy(entity); }), mentions("cannot destroy"));
    EXPECT_THAT(refusal([&](Entity entity) { world.add(entity, Poison{}); }), mentions("cannot add"));
    EXPECT_THAT(refusal([&](Entity entity) { world.remove<Health>(entity); }), mentions("cannot remove"));
    EXPECT_THAT(refusal([&](Entity entity) { world.set_parent(entity, all[0]); }), mentions("cannot set a parent"));
    EXPECT_THAT(refusal([&](Entity) { world.send(Score{}); }), mentions("cannot send"));
    EXPECT_THAT(refusal([&](Entity entity) { commands.destroy(entity); }), mentions("ParallelCommands"));
    EXPECT_EQ(world.hash(), hash);
}

TEST_F(ParEach, RefusesASystemsCommandsWhicheverWayItsQueryWasMade) {
    weft::Schedule schedule(world);
    schedule.add_system(weft::Phase::Update, [](World& whole, weft::Commands commands, weft::Query<With<Health>> own) {
        const weft::Commands local(whole);
        for (const auto& query : {whole.query<With<Health>>(), own}) {
            for (const weft::Commands& used : {commands, local}) {
                EXPECT_THAT(error_from([&] { query.par_each([&](Entity entity) { used.destroy(entity); }); }),
                            mentions("ParallelCommands"));
            }
        }
    });
    const std::size_t before = world.size();
    schedule.run_tick();
    EXPECT_EQ(world.size(), before);
}

TEST_F(ParEach, ThatThrowsAsksForNothing) {
    const auto fail = [](ParallelCommands& local, const Health& health) {
        local.spawn(Name{std::string(40, 'x')});
        if (health.value == 1500) throw std::runtime_error("stop");
    };
    EXPECT_THROW(world.query<const Health>().par_each(commands, fail), std::runtime_error);
    commands.apply();
    EXPECT_EQ(world.size(), 3000U);
}

TEST_F(ParEach, MayLoopOverOtherQueries) {
    for (const std::size_t index : {1U, 2U, 3U}) world.add(all[index], Poison{2});
    const auto poisons = world.query<const Poison>();
    world.query<Health>().par_each([&](Health& health) {
        health.value = 0;
        for (auto [entity, poison] : poisons) health.value += poison.value;
    });
    for (auto [entity, health] : world.query<const Health>()) ASSERT_EQ(health.value, 6);
}

} // namespace
} // namespace worlds
