#include "worlds.hpp"

#include <weft/core/text.hpp>

#include <stdexcept>

namespace worlds {
namespace {

using weft::Phase, weft::Query, weft::ViewQuery;

struct Hud {
    static constexpr bool view = true;
    int shown = 0;
};

void count_score(Score& score) {
    ++score.value;
}

class Systems : public testing::Test {
protected:
    void say(Phase phase, const char* word, const weft::SystemOptions& options = {}) {
        schedule.add_system(phase, [this, word] { log.emplace_back(word); }, options);
    }

    template <class System>
    std::string refusal(Phase phase, System system) {
        weft::Schedule fresh(world, &view);
        fresh.add_system(phase, system, {.name = "culprit"});
        return error_from([&] { fresh.prepare(); });
    }

    World world;
    World view{weft::Role::View};
    weft::Schedule schedule{world, &view};
    Log log;
};

TEST_F(Systems, RunByPhaseThenPriorityThenTheOrderAdded) {
    say(Phase::Draw, "draw");
    say(Phase::Late, "late", {.priority = -9});
    say(Phase::Update, "last", {.priority = 1});
    say(Phase::Update, "second");
    say(Phase::Update, "third");
    say(Phase::Update, "first", {.priority = -1});
    say(Phase::Frame, "frame");
    say(Phase::Physics, "physics");
    say(Phase::Input, "input");
    say(Phase::Controls, "controls");
    say(Phase::Start, "start");
    schedule.run_start();
    schedule.run_controls();
    schedule.run_tick();
    schedule.run_frame();
    EXPECT_THAT(log, ElementsAre("start", "controls", "input", "first", "second", "third", "last", "physics", "late",
                                 "frame", "draw"));
}

TEST_F(Systems, SeeTheCommandsOfThoseBeforeButNotTheirOwn) {
    schedule.add_system(Phase::Update, [&](Commands commands, Query<const Health> all) {
        commands.spawn(Health{});
        log.push_back(weft::concat(all.count()));
    });
    schedule.add_system(Phase::Update, [&](Query<const Health> all) { log.push_back(weft::concat(all.count())); });
    schedule.run_tick();
    schedule.run_tick();
    EXPECT_THAT(log, ElementsAre("0", "1", "1", "2"));
}

TEST_F(Systems, ConditionsAreTestedAtEachTurn) {
    const int wanted = 2;
    say(Phase::Late, "two",
        {.when = weft::Condition::on<Score>([wanted](const Score& score) { return score.value == wanted; })});
    schedule.run_tick();
    world.insert_resource(Score{});
    schedule.add_system<count_score>(Phase::Update);
    for (int tick = 0; tick < 3; ++tick) {
        schedule.run_tick();
        log.emplace_back("tick");
    }
    EXPECT_THAT(log, ElementsAre("tick", "two", "tick", "tick"));
}

TEST_F(Systems, TakeAResourceThatMayBeMissingAsAPointer) {
    schedule.add_system(Phase::Input,
                        [&](const Score* score) { log.emplace_back(score != nullptr ? "some" : "none"); });
    schedule.add_system<count_score>(Phase::Update);
    EXPECT_THAT(error_from([&] { schedule.run_tick(); }),
                mentions("'worlds::count_score'", "no resource worlds::Score"));
    world.insert_resource(Score{});
    schedule.run_tick();
    EXPECT_THAT(log, ElementsAre("none", "some"));
}

struct Spawner {
    Log* log;

    void start(Commands commands) const {
        commands.spawn(Health{});
        log->emplace_back("spawner starts");
    }
    void update(Query<const Health> all) const { log->push_back(weft::concat("spawner sees ", all.count())); }
    void on_destroy(World& world) const { log->push_back(weft::concat("spawner leaves ", world.size())); }
};

struct FrameCounter {
    Log* log;
    int frames = 0;

    void start() { frames = 10; }
    void update() { ++frames; }
    void on_destroy() const { log->push_back(weft::concat("counted ", frames)); }
};

TEST_F(Systems, ObjectsStartUpdateAndAreDestroyedOnceLastFirst) {
    schedule.add_system(Phase::Frame, FrameCounter{&log});
    schedule.add_system(Phase::Update, Spawner{&log});
    schedule.run_start();
    schedule.run_tick();
    schedule.run_frame();
    schedule.run_frame();
    schedule.stop();
    schedule.stop();
    EXPECT_THAT(log, ElementsAre("spawner starts", "spawner sees 1", "counted 12", "spawner leaves 1"));
}

TEST_F(Systems, AfterALoadOnlyFrameSystemsStart) {
    schedule.add_system(Phase::Frame, FrameCounter{&log});
    schedule.add_system(Phase::Update, Spawner{&log});
    schedule.run_tick();
    schedule.run_frame();
    schedule.stop();
    EXPECT_THAT(log, ElementsAre("spawner sees 0", "counted 11", "spawner leaves 0"));
}

TEST_F(Systems, OfTheFrameReadTheSimulationAndWriteTheView) {
    world.spawn(Health{7});
    view.insert_resource(Hud{});
    schedule.add_system(Phase::Frame, [](Query<const Health> all, weft::ViewCommands commands) {
        all.each([&](const Health& health) { commands.spawn(Armour{health.value}); });
    });
    schedule.add_system(Phase::Draw, [](ViewQuery<Armour> bars, weft::ViewWorld shown, const World& real, Hud& hud) {
        hud.shown = bars.get<Armour>(bars.single()).value + static_cast<int>(10 * shown->size() + 100 * real.size());
    });
    schedule.run_frame();
    EXPECT_EQ(view.resource<Hud>().shown, 117);
}

TEST_F(Systems, OfTheFrameCannotWriteTheSimulation) {
    EXPECT_EQ(refusal(Phase::Draw, [](Score&) {}),
              "system 'culprit' runs in Phase::Draw but writes worlds::Score, which belongs to the simulation; take it "
              "as const worlds::Score&, or send a message");
    EXPECT_THAT(refusal(Phase::Frame, [](Query<Maybe<Health>>) {}), mentions("culprit", "writes worlds::Health"));
    EXPECT_THAT(refusal(Phase::Controls, [](World&) {}), mentions("culprit", "const World&"));
    EXPECT_THAT(refusal(Phase::Frame, [](Commands) {}), mentions("culprit", "ViewCommands"));
}

TEST_F(Systems, OfTheTickCannotSeeTheViewOrHistory) {
    EXPECT_THAT(refusal(Phase::Update, [](const Hud*) {}), mentions("culprit", "Hud", "belongs to the view"));
    EXPECT_THAT(refusal(Phase::Start, [](ViewQuery<const Health>) {}), mentions("culprit", "ViewQuery"));
    EXPECT_THAT(refusal(Phase::Late, [](weft::ViewWorld) {}), mentions("culprit", "ViewWorld"));
    EXPECT_THAT(refusal(Phase::Input, [](weft::ViewCommands) {}), mentions("culprit", "ViewCommands"));
    EXPECT_THAT(refusal(Phase::Update, [](Query<weft::Changed<Health>>) {}), mentions("Changed<worlds::Health>"));
    EXPECT_THAT(refusal(Phase::Update, FrameCounter{&log}), mentions("culprit", "not const"));
    EXPECT_THAT(refusal(Phase::Update, [ticks = 0]() mutable { ++ticks; }), mentions("culprit", "not const"));
    say(Phase::Update, "", {.when = weft::Condition::on<Hud>([](const Hud&) { return true; })});
    EXPECT_THAT(error_from([&] { schedule.run_tick(); }), mentions("Hud", "belongs to the view"));
}

TEST_F(Systems, CannotChangeAWorldThatTheyDidNotAskFor) {
    schedule.add_system(Phase::Update, [&](Commands commands) {
        log = {error_from([&] { world.spawn(); }), error_from([&] { commands.apply(); }),
               error_from([&] { schedule.run_tick(); })};
    });
    schedule.run_tick();
    EXPECT_THAT(log, ElementsAre(mentions("cannot spawn", "World&"), mentions("applied as it returns"),
                                 mentions("cannot run the schedule")));
}

TEST_F(Systems, ThatThrowLoseTheirCommandsAndLeaveTheScheduleUsable) {
    world.insert_resource(Score{});
    schedule.add_system(Phase::Update,
                        [](Commands commands, Score& score) {
                            commands.spawn(Health{++score.value});
                            if (score.value == 1) throw std::runtime_error("once");
                        },
                        {.name = "shaky"});
    EXPECT_THROW(schedule.run_tick(), std::runtime_error);
    EXPECT_EQ(schedule.failed_system(), "shaky");
    schedule.run_tick();
    EXPECT_EQ(schedule.failed_system(), "");
    EXPECT_EQ(world.get<Health>(world.query<Health>().single()).value, 2);
}

TEST_F(Systems, OfTheTickCannotReachChangedThroughTheWorld) {
    schedule.add_system(Phase::Update, [](World& whole) { (void)whole.query<weft::Changed<Health>>(); });
    EXPECT_THAT(error_from([&] { schedule.run_tick(); }), mentions("Changed", "only frame systems"));
}

TEST_F(Systems, OfTheFrameSeeWhatChangedSinceTheirLastRunInEveryLoop) {
    const Entities all = spawn_numbered(world, 600);
    schedule.add_system(Phase::Frame, [&](Query<weft::Changed<Health>> changed) {
        log.push_back(weft::concat(visited(changed).size(), ' ', visited(changed).size()));
    });
    schedule.run_frame();
    schedule.run_frame();
    world.get<Health>(all[599]).value = 0;
    schedule.run_frame();
    schedule.add_system(Phase::Update, [](Query<Health> healths) { healths.each([](Health&) {}); });
    schedule.run_tick();
    schedule.run_frame();
    EXPECT_THAT(log, ElementsAre("600 600", "0 0", "88 88", "600 600"));
}

TEST_F(Systems, AreNamedAndTimed) {
    world.insert_resource(Score{});
    schedule.add_system(Phase::Late, Spawner{&log});
    schedule.add_system<count_score>(Phase::Update);
    schedule.add_system(Phase::Update, count_score, {.name = "again"});
    schedule.measure(true);
    schedule.run_tick();
    schedule.run_tick();
    Log names;
    for (const weft::SystemTiming& timing : schedule.timings()) {
        names.emplace_back(timing.name);
        EXPECT_EQ(timing.runs, 2U);
        EXPECT_GT(timing.seconds, 0);
    }
    EXPECT_THAT(names, ElementsAre("worlds::count_score", "again", "worlds::Spawner"));
}

TEST_F(Systems, NeedWorldsOfTheRightRoles) {
    EXPECT_THAT(error_from([&] { weft::Schedule(view, &world); }), mentions("Role::View"));
    weft::Schedule headless(world);
    headless.add_system(Phase::Draw, [] {});
    EXPECT_THAT(error_from([&] { headless.prepare(); }), mentions("no view world"));
}

} // namespace
} // namespace worlds
