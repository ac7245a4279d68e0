#include "worlds.hpp"

namespace worlds {
namespace {

using weft::EventReader, weft::EventWriter, weft::Phase;
using Numbers = std::vector<int>;

struct Hit {
    int number = 0;
};

class Events : public testing::Test {
protected:
    Events() { world.insert_resource(Score{}); }

    /// Sends the next number at each turn.
    void add_writer(Phase phase) {
        schedule.add_system(phase, [](EventWriter<Hit> hits, Score& score) { hits.send({++score.value}); });
    }

    void add_reader(Phase phase, Numbers& heard, const weft::SystemOptions& options = {}) {
        schedule.add_system(
            phase,
            [&heard](EventReader<Hit> hits) {
                for (const Hit& hit : hits) heard.push_back(hit.number);
            },
            options);
    }

    void run_frame(int ticks) {
        schedule.run_controls();
        for (int tick = 0; tick < ticks; ++tick) schedule.run_tick();
        schedule.run_frame();
    }

    World world;
    World view{weft::Role::View};
    weft::Schedule schedule{world, &view};
    Numbers early;
    Numbers middle;
    Numbers late;
};

TEST_F(Events, AreReadOnceAndInOrderWhereverTheReaderRuns) {
    add_reader(Phase::Input, early);
    add_writer(Phase::Update);
    add_reader(Phase::Update, middle);
    add_writer(Phase::Update);
    add_reader(Phase::Late, late);
    run_frame(3);
    EXPECT_THAT(early, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(middle, ElementsAre(1, 2, 3, 4, 5));
    EXPECT_THAT(late, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST_F(Events, FromOutsideOrFromStartReachEveryReaderOnce) {
    add_writer(Phase::Start);
    add_reader(Phase::Input, early);
    add_reader(Phase::Late, late);
    add_reader(Phase::Draw, middle);
    schedule.run_start();
    world.send(Hit{2});
    run_frame(2);
    world.send(Hit{3});
    run_frame(2);
    for (const Numbers& heard : {early, middle, late}) EXPECT_THAT(heard, ElementsAre(1, 2, 3));
}

TEST_F(Events, ComeFromCommandsObserversAndTheWorldToo) {
    world.observe<Health>(weft::Change::Add, [](World& changed, Entity, Health&) { changed.send(Hit{2}); });
    add_reader(Phase::Input, early);
    schedule.add_system(Phase::Update, [](Commands commands) {
        commands.send(Hit{1});
        commands.spawn(Health{});
    });
    schedule.add_system(Phase::Update, [](World& whole) { whole.send(Hit{3}); });
    add_reader(Phase::Late, late);
    run_frame(2);
    EXPECT_THAT(early, ElementsAre(1, 2, 3));
    EXPECT_THAT(late, ElementsAre(1, 2, 3, 1, 2, 3));
}

TEST_F(Events, ASystemReadsItsOwnOnItsNextTurn) {
    schedule.add_system(Phase::Update, [&](EventReader<Name> names, World& whole) {
        early.push_back(static_cast<int>(names.size()));
        for (const Name& name : names)
            for (int copy = 0; copy < 3; ++copy) whole.send(Name{name.text + "!"});
    });
    world.send(Name{std::string(40, 'n')});
    run_frame(4);
    EXPECT_THAT(early, ElementsAre(1, 3, 9, 27));
}

TEST_F(Events, MayBeEmptyStructs) {
    schedule.add_system(Phase::Input, [&](EventReader<Frozen> all) { early.push_back(static_cast<int>(all.size())); });
    schedule.add_system(Phase::Update, [](EventWriter<Frozen> writer) {
        writer.send({});
        writer.send({});
    });
    run_frame(3);
    EXPECT_THAT(early, ElementsAre(0, 2, 2));
}

TEST_F(Events, ThatArePendingArePartOfTheValue) {
    add_reader(Phase::Input, early);
    add_writer(Phase::Update);
    add_reader(Phase::Late, late);
    run_frame(1);
    const weft::Snapshot pending = world.snapshot();
    run_frame(1);
    World twin = restored(pending);
    weft::Schedule other(twin);
    other.add_system(Phase::Input, [&](EventReader<Hit> hits) { middle.push_back(hits.begin()->number); });
    other.add_system(Phase::Update, [](EventWriter<Hit> hits, Score& score) { hits.send({++score.value}); });
    other.run_tick();
    EXPECT_EQ(middle, early);
    EXPECT_EQ(twin.hash(), world.hash());
}

TEST_F(Events, ThatNobodyReadsDoNotPileUp) {
    add_writer(Phase::Update);
    run_frame(2);
    const std::size_t bytes = world.snapshot().bytes();
    run_frame(100);
    EXPECT_EQ(world.snapshot().bytes(), bytes);
    EXPECT_THAT(weft::detail::tables_of(view), IsEmpty());
}

TEST_F(Events, AreMissedByASystemThatItsConditionHoldsBack) {
    add_writer(Phase::Update);
    add_reader(Phase::Late, late,
               {.when = weft::Condition::on<Score>([](const Score& score) { return score.value != 2; })});
    run_frame(3);
    EXPECT_THAT(late, ElementsAre(1, 3));
}

TEST_F(Events, ReachFrameSystemsOnceHoweverManyTicksRan) {
    add_reader(Phase::Controls, early);
    add_writer(Phase::Update);
    add_reader(Phase::Draw, late);
    for (const int ticks : {3, 0, 1, 0, 0}) run_frame(ticks);
    EXPECT_THAT(early, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(late, ElementsAre(1, 2, 3, 4));
}

TEST_F(Events, OfFrameSystemsStayInTheView) {
    add_reader(Phase::Controls, early);
    add_reader(Phase::Update, middle);
    schedule.add_system(Phase::Frame, [sent = 0](EventWriter<Hit> hits) mutable { hits.send({++sent}); });
    add_reader(Phase::Draw, late);
    for (int frame = 0; frame < 3; ++frame) run_frame(1);
    EXPECT_THAT(early, ElementsAre(1, 2));
    EXPECT_THAT(middle, IsEmpty());
    EXPECT_THAT(late, ElementsAre(1, 2, 3));
}

TEST_F(Events, AListenerFollowsSystemsAndChoosesWhatTheViewGets) {
    struct OddOnly : weft::TickListener {
        [[nodiscard]] bool follows_systems() const override { return true; }
        void system_finished(std::string_view name) override { finished.emplace_back(name); }
        bool pass_to_view(weft::ConstValue event) override { return event.as<Hit>().number % 2 == 1; }
        Log finished;
    } listener;
    schedule.add_system(Phase::Update, [](EventWriter<Hit> hits, Score& score) { hits.send({++score.value}); },
                        {.name = "writer"});
    add_reader(Phase::Draw, late);
    for (int tick = 0; tick < 3; ++tick) schedule.run_tick(listener);
    schedule.run_frame();
    EXPECT_THAT(late, ElementsAre(1, 3));
    EXPECT_EQ(listener.finished, Log(3, "writer"));
}

} // namespace
} // namespace worlds
