#include <weft/core/log.hpp>
#include <weft/core/random.hpp>
#include <weft/ecs.hpp>
#include <weft/sim.hpp>
#include <weft/sim/field_history.hpp>

#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

namespace journal_test {

using support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::Entity, weft::FieldHistory, weft::Journal, weft::Phase, weft::Tick;

enum class Move { Hurt, Shield, Hatch, Lay };
struct Health {
    int points = 10;
};
struct Armour {
    std::vector<int> plates{1, 2};
};
struct Egg {
    int age = 0;
};
struct Dice {
    std::uint64_t roll = 0;
};
struct Ouch {};
struct Handle {
    std::unique_ptr<int> pointer;
};

weft::TickInput press(Move move) {
    return {.actions = {{.action = static_cast<std::uint8_t>(move), .held = true}}};
}

void spikes(weft::Query<Health> bodies, const weft::Input& input, weft::EventWriter<Ouch> cries) {
    if (!input.held(Move::Hurt) && !input.held(Move::Shield)) return;
    for (auto [entity, health] : bodies) health.points -= 3;
    cries.send({});
    weft::log::warning("ouch");
}

void shield(weft::Query<Health> bodies, const weft::Input& input) {
    for (auto [entity, health] : bodies) health.points += input.held(Move::Shield) ? 3 : 0;
}

void nest(weft::Query<Egg> eggs, const weft::Input& input, weft::Commands commands) {
    if (input.held(Move::Lay)) commands.spawn(Egg{});
    for (auto [entity, egg] : eggs)
        if (input.held(Move::Hatch)) commands.destroy(entity);
}

struct Game {
    explicit Game(const weft::JournalOptions& options = {}) {
        hero = simulation.world().spawn(Health{}, Armour{});
        simulation.world().insert_resource(Dice{});
        simulation.add_system<spikes>(Phase::Update, {.name = "spikes"});
        simulation.add_system<shield>(Phase::Update, {.name = "shield"});
        simulation.add_system<nest>(Phase::Late, {.name = "nest"});
        simulation.add_system(Phase::Late, [this](Dice& dice, weft::Random& random) {
            dice.roll = random.next() + bias;
            ++ticks_run;
        });
        simulation.add_system(Phase::Frame, [this](weft::EventReader<Ouch> cries) { cries_heard += cries.size(); });
        journal.emplace(simulation, options);
    }

    /// Runs up to `tick`, whose input is `last`.
    void play_to(Tick tick, const weft::TickInput& last = {}) {
        while (simulation.ticks() + 1 < tick) journal->tick().value();
        journal->tick(last).value();
    }

    FieldHistory points() { return {*journal, {hero, "journal_test::Health", {"points"}}}; }
    weft::Hash hash() const { return simulation.world().hash(); }
    Entity egg() { return simulation.world().query<const Egg>().single(); }

    support::CapturedWarnings warnings;
    weft::Simulation simulation{{.seed = 3}};
    std::optional<Journal> journal;
    Entity hero;
    std::uint64_t bias = 0;
    std::size_t ticks_run = 0;
    std::size_t cries_heard = 0;
};

std::vector<std::string> story(FieldHistory& history) {
    history.update().value();
    std::vector<std::string> lines;
    for (const weft::FieldChange& change : history.changes()) lines.push_back(to_string(change));
    return lines;
}

const auto one_tick = [] { return false; };

TEST(Journal, SeeksToEveryTickWithTheHashThatItHad) {
    Game game;
    std::vector<weft::Hash> hashes{game.hash()};
    for (Tick tick = 1; tick <= 260; ++tick) {
        game.play_to(tick, tick % 7 == 0 ? press(Move::Lay) : weft::TickInput{});
        hashes.push_back(game.hash());
    }
    game.ticks_run = 0;
    for (Tick tick = 261; tick-- > 0;) {
        game.journal->seek(tick).value();
        ASSERT_EQ(game.hash(), hashes[tick]) << tick;
    }
    EXPECT_LT(game.ticks_run, 260 * 5);
    EXPECT_THAT(game.journal->seek(261).error().what(), mentions("261", "0 to 260"));
}

TEST(Journal, ASeekInSlicesLeavesTheWorldAloneUntilItArrives) {
    Game game;
    game.play_to(100);
    const weft::Hash live = game.hash();
    game.ticks_run = 0;
    while (!game.journal->seek(30, one_tick).value()) {
        ASSERT_EQ(game.hash(), live);
        ASSERT_EQ(game.simulation.jumps(), 0);
    }
    EXPECT_EQ(game.ticks_run, 30);
    EXPECT_EQ(game.simulation.ticks(), 30);
    EXPECT_EQ(game.simulation.jumps(), 1);
    game.play_to(31);
    EXPECT_EQ(game.journal->last(), 31);
}

TEST(Journal, StaysWithinItsBudgetAndItsReplayThenBeginsWithASave) {
    Game game({.budget = 40'000});
    for (Tick tick = 1; tick <= 900; ++tick) {
        game.play_to(tick, tick % 2 == 0 ? press(Move::Hatch) : weft::TickInput{});
        ASSERT_LE(game.journal->bytes(), 40'000);
    }
    const weft::Replay replay = game.journal->replay().value();
    EXPECT_GT(replay.first_tick, 0);
    Game other;
    auto player = weft::ReplayPlayer::begin(other.simulation, replay, {}).value();
    while (!player.finished()) player.tick().value();
    EXPECT_EQ(other.hash(), game.hash());
}

TEST(Journal, ItsReplayNamesTheTicksAmongWhichAnotherRunDiverges) {
    Game game({.pace = weft::JournalPace::InputOnly});
    game.play_to(250);
    EXPECT_FALSE(game.journal->can_seek());
    Game other;
    auto player = weft::ReplayPlayer::begin(other.simulation, game.journal->replay().value(), {}).value();
    while (other.simulation.ticks() < 239) player.tick().value();
    other.bias = 1;
    EXPECT_THAT(player.tick().error().what(), mentions("diverges in ticks 120 to 239"));
}

TEST(Journal, ReachesTheTicksOfAReplayThatHaveNotBeenPlayed) {
    Game game;
    game.play_to(150, press(Move::Hurt));
    Game other;
    other.journal->foresee(game.journal->replay().value());
    other.play_to(10);
    other.journal->seek(150).value();
    EXPECT_EQ(other.hash(), game.hash());
}

TEST(Journal, AWorldThatCannotBeSnapshottedRunsAndSaysWhyItCannotSeek) {
    Game game;
    game.simulation.world().spawn(Handle{});
    game.play_to(130);
    EXPECT_THAT(game.journal->seek(5).error().what(), mentions("Handle"));
    EXPECT_THAT(game.points().update().error().what(), mentions("Handle"));
    EXPECT_EQ(game.journal->replay().value().inputs.size(), 130);

    Game large({.budget = 100});
    large.play_to(5);
    EXPECT_THAT(large.journal->seek(2).error().what(), mentions("budget of 100"));

    Game off({.budget = 0});
    off.play_to(5, press(Move::Lay));
    EXPECT_EQ(off.journal->bytes(), 0);
    EXPECT_THAT(off.journal->replay().error().what(), mentions("budget of 0"));
}

TEST(FieldHistory, SaysWhyMyHealthDropped) {
    Game game;
    game.play_to(50, press(Move::Hurt));
    game.play_to(200, press(Move::Shield));
    const weft::Edit heal = weft::Edit::set(game.points().field(), weft::value_of(99));
    game.play_to(300, {.messages = {weft::Message::from(weft::value_of(heal))}});
    FieldHistory health = game.points();
    EXPECT_THAT(story(health), ElementsAre("tick 50: spikes changed it from 10 to 7",
                                           "tick 200: spikes changed it from 7 to 4 (undone in that tick)",
                                           "tick 200: shield changed it from 4 to 7 (undone in that tick)",
                                           "tick 300: inspector changed it from 7 to 99"));
    EXPECT_EQ(health.last_change(49), nullptr);
    EXPECT_EQ(health.last_change(199)->system, "spikes");
    EXPECT_EQ(health.next_change(200)->tick, 300);
    EXPECT_THAT(health.value_at(49).numbers, ElementsAre(10));
    EXPECT_THAT(health.value_at(50).numbers, ElementsAre(7));
}

TEST(FieldHistory, TellsOfSpawnsRemovalsAndPartsOfAWhole) {
    Game game;
    const auto edit = [](const weft::Edit& made) {
        return weft::TickInput{.messages = {weft::Message::from(weft::value_of(made))}};
    };
    game.play_to(3, press(Move::Lay));
    FieldHistory age(*game.journal, {game.egg(), "journal_test::Egg", {"age"}});
    game.play_to(5, press(Move::Hatch));
    game.play_to(
        6, edit(weft::Edit::set({game.hero, "journal_test::Armour", {"plates"}}, weft::value_of(std::vector{3, 5}))));
    game.play_to(7, edit(weft::Edit::remove(game.hero, weft::type_of<Armour>())));
    game.play_to(8, edit(weft::Edit::add(game.hero, weft::type_of<Armour>())));
    EXPECT_THAT(story(age),
                ElementsAre("tick 3: nest spawned the entity, with 0", "tick 5: nest destroyed the entity, at 0"));
    FieldHistory armour(*game.journal, {game.hero, "journal_test::Armour"});
    EXPECT_THAT(story(armour), ElementsAre("tick 6: inspector changed plates[0]: 1 -> 3, plates[1]: 2 -> 5",
                                           "tick 7: inspector removed it, at {plates: [3, 5]}",
                                           "tick 8: inspector added it, as {plates: [1, 2]}"));
    FieldHistory time(*game.journal, {{}, "weft::Time", {"tick"}});
    EXPECT_EQ(story(time).at(0), "tick 1: the clock changed it from 0 to 1");
    FieldHistory input(*game.journal, {{}, "weft::Input"});
    EXPECT_THAT(story(input).at(0), mentions("tick 3: the players' input"));
}

TEST(FieldHistory, WorksATickAtATimeFromThePresentAndDisturbsNothing) {
    Game game;
    game.play_to(20, press(Move::Hurt));
    game.play_to(245, press(Move::Hurt));
    game.simulation.schedule().run_frame();
    game.warnings.take();
    const weft::Hash live = game.hash();
    game.ticks_run = 0;

    FieldHistory health = game.points();
    for (std::size_t slices = 1; !health.complete(); ++slices) {
        health.update(one_tick).value();
        ASSERT_EQ(game.ticks_run, slices);
        ASSERT_EQ(game.hash(), live);
        ASSERT_TRUE(slices < 10 || health.last_change(245) != nullptr);
    }
    EXPECT_EQ(game.ticks_run, 245);
    EXPECT_EQ(health.changes().size(), 2);
    game.simulation.schedule().run_frame();
    EXPECT_EQ(game.cries_heard, 2);
    EXPECT_EQ(game.simulation.jumps(), 0);
    EXPECT_THAT(game.warnings.take(), IsEmpty());
    EXPECT_EQ(game.simulation.schedule().timings().front().runs, 245);
}

TEST(FieldHistory, FollowsARunThatGoesOnIsCutOrIsLoaded) {
    Game game;
    FieldHistory health = game.points();
    game.play_to(10, press(Move::Hurt));
    EXPECT_EQ(story(health).size(), 1);
    game.play_to(140, press(Move::Hurt));
    game.journal->seek(130).value();
    EXPECT_EQ(story(health).size(), 2);
    game.play_to(135, press(Move::Hurt));
    game.play_to(150);
    EXPECT_THAT(story(health), ElementsAre(mentions("tick 10"), mentions("tick 135")));
    game.simulation.load(game.simulation.snapshot());
    game.play_to(160, press(Move::Hurt));
    EXPECT_THAT(story(health), ElementsAre(mentions("tick 160")));
    EXPECT_EQ(health.first(), 150);
}

TEST(FieldHistory, DoesNotTakeAReissuedHandleForItsEntity) {
    for (const Tick cut : {Tick{19}, Tick{20}, Tick{26}}) {
        Game game;
        game.play_to(20, press(Move::Lay));
        const Entity egg = game.egg();
        game.play_to(25, press(Move::Hatch));
        game.play_to(30);
        FieldHistory age(*game.journal, {egg, "journal_test::Egg", {"age"}});
        age.update().value();
        game.journal->seek(cut).value();
        game.play_to(40, press(Move::Lay));
        if (cut >= 20) {
            EXPECT_THAT(story(age).at(0), mentions("tick 20", "spawned"));
            continue;
        }
        ASSERT_EQ(game.egg(), egg);
        EXPECT_THAT(age.update().error().what(), mentions(to_string(egg), "discarded"));
        EXPECT_THAT(age.changes(), IsEmpty());
    }
}

TEST(FieldHistory, KeepsTheChangesAroundThePresentWhenThereAreTooMany) {
    // A number that does not divide the limit.
    constexpr std::size_t changes_in_a_tick = 7;
    Game game;
    for (std::size_t system = 1; system < changes_in_a_tick; ++system)
        game.simulation.add_system(Phase::Late, [](Dice& dice) { ++dice.roll; });
    const Tick end = 400;
    game.play_to(end);
    FieldHistory rolls(*game.journal, {{}, "journal_test::Dice", {"roll"}}, 1000);
    for (const Tick present : {end, Tick{0}}) {
        game.journal->seek(present).value();
        rolls.update().value();
        EXPECT_TRUE(rolls.complete());
        EXPECT_NEAR(static_cast<double>(rolls.changes().size()), 1000, changes_in_a_tick);
        EXPECT_TRUE(rolls.first() <= present && present <= rolls.last());
        EXPECT_EQ(rolls.value_at(present).text, weft::concat(game.simulation.world().resource<Dice>().roll));
    }
}

TEST(FieldHistory, KeepsWhatIsSoundOfARunThatDoesNotRepeatItself) {
    Game game;
    game.play_to(60, press(Move::Hurt));
    game.simulation.world().get<Health>(game.hero).points = 50;
    game.play_to(130, press(Move::Hurt));
    const weft::Hash live = game.hash();
    FieldHistory health = game.points();
    EXPECT_THAT(health.update().error().what(), mentions("does not repeat itself before tick 120"));
    EXPECT_EQ(health.first(), 120);
    EXPECT_EQ(to_string(*health.last_change(130)), "tick 130: spikes changed it from 50 to 47");
    EXPECT_EQ(game.hash(), live);
}

} // namespace journal_test
