#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::Message, weft::MessageReader, weft::Phase, weft::Simulation;
using Lines = std::vector<std::string>;

struct Say {
    std::string text;
};
struct Unheard {};
struct Counter {
    int count = 0;
};
enum class Screen { Title, Playing };

TEST(Simulation, StartsOnceAndCountsTicksFromZero) {
    Simulation simulation({.tick_rate = 50});
    Lines log;
    simulation.add_system(Phase::Start, [&] { log.emplace_back("start"); });
    simulation.add_system(Phase::Update,
                          [&](const weft::Time& time) { log.push_back(weft::concat(time.tick, ' ', time.dt)); });
    simulation.tick().value();
    simulation.start();
    simulation.tick().value();
    EXPECT_THAT(log, ElementsAre("start", "0 0.02", "1 0.02"));
    EXPECT_EQ(simulation.ticks(), 2);
}

TEST(Simulation, ARestoreGoesOnAsBeforeAndALoadSkipsStart) {
    const auto build = [](Simulation& simulation) {
        simulation.add_system(Phase::Start, [](weft::Commands commands) { commands.spawn(Counter{-1}); });
        simulation.add_system(Phase::Update, [](weft::Commands commands, weft::Random& random) {
            commands.spawn(Counter{random.range(0, 1000)});
        });
    };
    Simulation first({.seed = 3});
    build(first);
    first.tick().value();
    const weft::Snapshot middle = first.snapshot();
    first.tick().value();
    const weft::Hash end = first.world().hash();

    first.restore(middle);
    first.tick().value();
    EXPECT_EQ(first.world().hash(), end);

    Simulation second({.seed = 4});
    build(second);
    second.load(middle);
    second.tick().value();
    EXPECT_EQ(second.world().hash(), end);
}

TEST(Simulation, GoingBackToBeforeTheStartStartsAgain) {
    Simulation simulation;
    simulation.add_system(Phase::Start, [](weft::Commands commands) { commands.spawn(Counter{}); });
    const weft::Snapshot unstarted = simulation.snapshot();
    simulation.tick().value();
    const weft::Hash first = simulation.world().hash();
    simulation.restore(unstarted);
    simulation.tick().value();
    EXPECT_EQ(simulation.world().hash(), first);
}

TEST(Simulation, TickSystemsReadAssets) {
    const support::ScratchFolder folder;
    folder.put("level.txt", "abc");
    Simulation simulation;
    simulation.assets().add_root(folder.path());
    std::size_t size = 0;
    simulation.add_system(Phase::Update,
                          [&](const weft::Assets& assets) { size = assets.read("level.txt")->bytes.size(); });
    simulation.tick().value();
    EXPECT_EQ(size, 3);
}

TEST(Simulation, TickSystemsSpawnPrefabsFromFilesAndFromCode) {
    const support::ScratchFolder folder;
    folder.put("asleep.json", R"({"base": "thing", "components": {"Disabled": {}}})");
    Simulation simulation;
    simulation.assets().add_root(folder.path());
    simulation.prefabs().add("thing", weft::Prefab().set(Say{"hello"}));
    weft::Entity made;
    simulation.add_system(Phase::Update, [&](const weft::Prefabs& prefabs, weft::Commands commands) {
        made = prefabs.spawn(commands, "asleep.json");
    });
    simulation.tick().value();
    EXPECT_EQ(simulation.world().get<Say>(made).text, "hello");
    EXPECT_TRUE(simulation.world().has<weft::Disabled>(made));
    EXPECT_EQ(simulation.assets().records().size(), 1);
}

TEST(Messages, ReachEveryReaderInOneTickByPlayerAndThenAsSent) {
    Simulation simulation;
    Lines log;
    const auto reader = [&](MessageReader<Say> said) {
        for (const auto& [player, message] : said) log.push_back(weft::concat(player, message.text));
    };
    simulation.add_system(Phase::Input, reader);
    simulation.add_system(Phase::Late, reader);
    auto& messages = simulation.view().resource<weft::Messages>();
    messages.send(Say{"z"}, 1);
    messages.send(Say{"y"});
    messages.send(Say{"x"}, 1);

    for (weft::TickInput input; simulation.ticks() < 3;) {
        simulation.take_input(input);
        simulation.tick(input).value();
    }
    EXPECT_THAT(log, ElementsAre("0y", "1z", "1x", "0y", "1z", "1x"));
}

TEST(Messages, OneThatIsUnreadOrDamagedIsRefusedAndNoTickRuns) {
    Simulation simulation;
    std::size_t heard = 0;
    simulation.add_system(Phase::Input, [&](MessageReader<Say> said) { heard += said.size(); });
    const Message good = Message::from(weft::value_of(Say{"hello"}));
    const auto refusal = [&](const Message& bad) -> std::string {
        return simulation.tick({.messages = {good, bad}}).error().what();
    };

    EXPECT_THAT(refusal(Message::from(weft::value_of(Unheard{}))), mentions("tick 0", "MessageReader<Unheard>"));
    Message changed = good;
    changed.bytes.pop_back();
    EXPECT_THAT(refusal(changed), mentions("Say", "damaged"));
    changed.bytes.resize(20);
    EXPECT_THAT(refusal(changed), mentions("Say", "after its end"));
    EXPECT_THAT(refusal({99, good.type, good.bytes}), mentions("player 99"));

    simulation.tick().value();
    EXPECT_EQ(simulation.ticks(), 1);
    EXPECT_EQ(heard, 0);
}

TEST(Messages, BrokenRulesNameTheSystemOrTheType) {
    Simulation simulation;
    simulation.add_system(Phase::Frame, [](MessageReader<Say>) {}, {.name = "menu"});
    EXPECT_THAT(error_from([&] { simulation.start(); }), mentions("'menu'", "Say", "tick systems"));

    struct Borrowed {
        int* pointer = nullptr;
    };
    EXPECT_THAT(error_from([] { weft::Messages().send(Borrowed{}); }), mentions("Borrowed", "not reflected"));
}

void log_screens(Simulation& simulation, Lines& log) {
    simulation.add_state(Screen::Title);
    const auto note = [&](const char* text, Phase phase, const weft::Condition& when) {
        simulation.add_system(phase,
                              [&log, text](const weft::Time& time) { log.push_back(weft::concat(time.tick, text)); },
                              {.when = when});
    };
    note(" exit title", Phase::Input, weft::on_exit(Screen::Title));
    note(" enter title", Phase::Input, weft::on_enter(Screen::Title));
    note(" enter play", Phase::Input, weft::on_enter(Screen::Playing));
    note(" play", Phase::Late, weft::in_state(Screen::Playing));
    simulation.add_system(Phase::Update, [](weft::State<Screen>& screen, const weft::Time& time) {
        if (time.tick == 1 || time.tick == 3) screen.set(Screen::Playing);
    });
}

TEST(States, ChangeBetweenTicksAndCanBeEnteredAfresh) {
    Simulation simulation;
    Lines log;
    log_screens(simulation, log);
    while (simulation.ticks() < 5) simulation.tick().value();
    EXPECT_THAT(log, ElementsAre("0 enter title", "2 exit title", "2 enter play", "2 play", "3 play", "4 enter play",
                                 "4 play"));
    EXPECT_THAT(error_from([&] { simulation.add_state(Screen::Title); }), mentions("weft::State<Screen>", "twice"));
}

TEST(States, AConditionOnAStateThatWasNeverAddedIsRefused) {
    Simulation simulation;
    simulation.add_system(Phase::Update, [] {}, {.when = weft::in_state(Screen::Playing), .name = "steer"});
    EXPECT_THAT(error_from([&] { simulation.tick().value(); }), mentions("steer", "weft::State<Screen>", "add_state"));
}

TEST(States, EnteringAndLeavingAreRefusedToSystemsThatWouldMissThem) {
    for (const Phase phase : {Phase::Start, Phase::Controls, Phase::Frame, Phase::Draw}) {
        for (const weft::Condition& when : {weft::on_enter(Screen::Title), weft::on_exit(Screen::Title)}) {
            Simulation simulation;
            simulation.add_state(Screen::Title);
            simulation.add_system(phase, [] {}, {.when = when, .name = "fanfare"});
            EXPECT_THAT(error_from([&] { simulation.tick().value(); }), mentions("fanfare", "on_enter", "in_state"));
        }
    }
}

TEST(States, AChangeThatIsPendingSurvivesASave) {
    Simulation saved;
    Lines log;
    log_screens(saved, log);
    while (saved.ticks() < 2) saved.tick().value();
    const auto bytes = weft::world_to_bytes(saved.world(), weft::SaveFormat::Json).value();

    Simulation loaded;
    log_screens(loaded, log);
    log.clear();
    EXPECT_THAT(weft::world_from_bytes(loaded.world(), bytes)->unplaced, IsEmpty());
    loaded.load(loaded.snapshot());
    loaded.tick().value();
    EXPECT_THAT(log, ElementsAre("2 exit title", "2 enter play", "2 play"));
}

void count_up(weft::Query<Counter> counters) {
    for (auto [entity, counter] : counters) ++counter.count;
}

TEST(DeterminismCheck, PassesAPureGameAndChangesNothingInIt) {
    std::vector<weft::Hash> hashes;
    for (const bool check : {false, true}) {
        Simulation simulation({.check_determinism = check});
        simulation.world().spawn(Counter{});
        simulation.add_system<count_up>(Phase::Update);
        simulation.add_system(Phase::Late, [](weft::EventWriter<Counter> sent, weft::Commands commands) {
            sent.send({1});
            commands.spawn(Counter{});
        });
        std::size_t seen = 0;
        simulation.add_system(Phase::Frame, [&](weft::EventReader<Counter> events) { seen += events.size(); });
        while (simulation.ticks() < 10) simulation.tick().value();
        simulation.schedule().run_frame();
        EXPECT_EQ(seen, 10);
        hashes.push_back(simulation.world().hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(DeterminismCheck, NamesTheSystemEntityAndFieldOfAFaultThatShowsOnlyOnce) {
    Simulation simulation({.check_determinism = true});
    const weft::Entity victim = simulation.world().spawn(Counter{});
    bool struck = false;
    simulation.add_system<count_up>(Phase::Input);
    simulation.add_system(Phase::Update,
                          [&](weft::Query<Counter> counters, const weft::Time& time) {
                              if (time.tick == 2 && !std::exchange(struck, true))
                                  counters.get<Counter>(victim).count = 100;
                          },
                          {.name = "gremlin"});
    simulation.add_system<count_up>(Phase::Late);

    simulation.tick().value();
    simulation.tick().value();
    EXPECT_THAT(simulation.tick().error().what(),
                mentions("tick 2", "system 'gremlin'", "entity " + to_string(victim), "Counter.count: 100 against 5"));
}

} // namespace
