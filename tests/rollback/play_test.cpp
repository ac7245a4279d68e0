#include "match.hpp"

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/save/save_file.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/recording.hpp>

#include <map>

namespace duel {
namespace {

using support::mentions;
using testing::Each, testing::ElementsAre, testing::Field, testing::IsEmpty;
using weft::TickInput;
using weft::net::Faults, weft::net::Stage;

constexpr Faults awful{.lag = 0.2F, .jitter = 0.01F, .loss = 0.2F, .duplication = 0.05F, .reordering = 0.02F};

/// A host and a guest, who both play from tick 0.
struct Pair : Match {
    explicit Pair(Faults faults, const std::function<void(weft::net::RollbackOptions&)>& choose = {}) {
        options.session.wait_for = 2;
        if (choose) choose(options);
        first = &host();
        second = &join(faults);
    }

    Machine* first;
    Machine* second;
};

Script only_at(Tick when, const TickInput& input) {
    return [=](Tick tick) { return tick == when ? input : TickInput{}; };
}

const TickInput fire{.actions = {action(Action::Fire, {}, true)}};

/// The hash that a replay ends with, offline, or why it does not end.
weft::Result<weft::Hash> play_offline(const weft::Replay& replay) {
    Witness witness;
    weft::Simulation simulation({.seed = replay.seed});
    build(simulation, witness);
    const weft::Replay loaded = weft::replay_from_bytes(weft::replay_to_bytes(replay).value()).value();
    auto player = weft::ReplayPlayer::begin(simulation, loaded, replay.game).value();
    EXPECT_THAT(player.differences(), IsEmpty());
    while (!player.finished())
        if (const weft::Result<> ran = player.tick(); !ran) return ran.error();
    return simulation.world().hash();
}

TEST(Players, OfflinePlayerZeroJoinsInTheFirstTickAndOnlyThen) {
    Machine machine(1);
    weft::add_players(machine.simulation);
    for (int tick = 0; tick < 3; ++tick) machine.simulation.tick().value();
    EXPECT_THAT(machine.present(), ElementsAre(0));
    EXPECT_THAT(machine.tally().arrivals, ElementsAre(Arrival{0, 0, true}));
}

TEST(Players, ThoseOfAnOnlineSaveLeaveWhenItIsPlayedOrHostedWithoutThem) {
    Pair pair({});
    ASSERT_TRUE(pair.ends_alike_at(20));
    const auto load = [&](Machine& machine) {
        ASSERT_TRUE(weft::world_from_bytes(machine.simulation.world(),
                                           weft::world_to_bytes(pair.first->simulation.world()).value()));
        machine.simulation.load(machine.simulation.snapshot());
    };
    Machine offline(1);
    load(offline);
    offline.simulation.tick().value();
    EXPECT_EQ(offline.tally().arrivals.back(), (Arrival{20, 1, false}));

    Match resumed;
    const Machine& host = resumed.host(load);
    ASSERT_TRUE(resumed.ends_alike_at(21));
    EXPECT_EQ(host.simulation.world().hash(), offline.simulation.world().hash());
}

TEST(Rollback, WaitsForItsPlayersAndStartsThemAllOnTheHostsWorld) {
    Match match;
    match.options.session.wait_for = 3;
    const Machine& host = match.host();
    const Machine& early = match.join({.lag = 0.1F});
    EXPECT_EQ(early.stage(), Stage::Connecting);
    match.run(120);
    EXPECT_EQ(host.stage(), Stage::Waiting);
    EXPECT_EQ(early.stage(), Stage::Waiting);
    EXPECT_EQ(host.simulation.ticks(), 0U);
    EXPECT_EQ(early.simulation.world().hash(), host.simulation.world().hash());

    match.join();
    ASSERT_TRUE(match.ends_alike_at(30));
    EXPECT_THAT(early.tally().arrivals, ElementsAre(Arrival{0, 0}, Arrival{0, 1}, Arrival{0, 2}));
    EXPECT_EQ(early.session->status().local_player, 1);
}

TEST(Rollback, AGuestIsConnectingForAsLongAsItsWorldHasNotStarted) {
    Match match;
    match.host();
    const Machine& guest = match.join(awful);
    int frames_without_a_world = 0;
    for (; frames_without_a_world < 1200 && !guest.simulation.started(); ++frames_without_a_world) {
        ASSERT_EQ(guest.stage(), Stage::Connecting);
        match.run(1);
    }
    EXPECT_GT(frames_without_a_world, 12);
    EXPECT_EQ(guest.tally().starts, 1);
}

TEST(Rollback, EightPlayersAgreeWithAKeyAndDelaysOfTheirOwn) {
    Match match;
    match.options.session = {.game = {.name = "Duel"}, .key = "open sesame", .wait_for = 8};
    match.options.input_delay = 0;
    match.host().script = restless(0, 5);
    for (int guest = 1; guest < 8; ++guest) {
        match.options.input_delay = guest - 1;
        match.options.max_rollback = guest * 4 - 3;
        match.join({.lag = 0.05F, .loss = 0.1F}).script = restless(static_cast<std::uint64_t>(guest), 5);
    }
    ASSERT_TRUE(match.ends_alike_at(203));
    EXPECT_THAT(match.machines.back().tally().shots, Each(testing::Gt(3)));
}

TEST(Rollback, InputTakesEffectAfterItsDelay) {
    Pair pair({.lag = 0.05F}, [](auto& options) { options.input_delay = 5; });
    pair.second->script = only_at(40, fire);
    std::vector<Tick> pressed;
    pair.first->witness.on_tick = [&](const weft::World& world) {
        if (world.resource<weft::Input>().player(1).pressed(Action::Fire))
            pressed.push_back(world.resource<weft::Time>().tick);
    };
    ASSERT_TRUE(pair.ends_alike_at(60));
    EXPECT_THAT(pressed, ElementsAre(45));
    EXPECT_EQ(pair.first->deepest_rollback, 0);
}

TEST(Rollback, NeverGuessesAPressAMouseMovementOrAMessage) {
    Pair pair({.lag = 0.2F, .loss = 0.3F});
    // Held throughout, with a fresh press, a movement and a message in every tenth tick.
    pair.second->script = [](Tick tick) {
        TickInput input = fire;
        if (tick % 10 != 0) return input;
        input.actions[0].again = true;
        input.actions.push_back(action(Action::Look, {1, 0}));
        input.messages.push_back(buy(1));
        return input;
    };
    pair.first->witness.on_tick = [](const weft::World& world) {
        const auto most = static_cast<int>((world.resource<weft::Time>().tick + 8) / 10);
        const auto& tally = world.resource<Tally>();
        EXPECT_LE(std::max({tally.shots[1], tally.looked[1], tally.bought[1]}), most);
    };
    ASSERT_TRUE(pair.ends_alike_at(300));
    EXPECT_EQ(pair.first->tally().looked[1], 30);
    EXPECT_EQ(pair.first->tally().bought[1], 30);
    EXPECT_EQ(pair.first->witness.shots[1], 30);
    EXPECT_EQ(pair.first->witness.canceled[1], 0);
}

TEST(Rollback, SteadyInputIsGuessedRight) {
    Pair pair({.lag = 0.2F});
    for (Machine& machine : pair.machines)
        machine.script = [](Tick) { return TickInput{.actions = {action(Action::Move, {300, -5}, true)}}; };
    pair.run(200);
    pair.first->deepest_rollback = pair.second->deepest_rollback = 0;
    ASSERT_TRUE(pair.ends_alike_at(400));
    EXPECT_THAT(pair.machines, Each(Field(&Machine::deepest_rollback, 0)));
}

TEST(Rollback, SticksThatStartAndStopLeaveEveryoneAlike) {
    Match match;
    match.options.session.wait_for = 3;
    match.host();
    match.join({.lag = 0.05F});
    match.join({.lag = 0.15F, .loss = 0.1F});
    Tick period = 30;
    for (Machine& machine : match.machines) {
        period += 17;
        machine.script = [=](Tick tick) {
            return TickInput{
                .actions = {action(Action::Move, {static_cast<int>(std::min<Tick>(tick % period, 20)), 0})}};
        };
    }
    match.run(300);
    // It needs a snapshot of a tick that was settled in the midst of that.
    match.join();
    EXPECT_TRUE(match.ends_alike_at(700));
}

TEST(Rollback, APredictedShotSoundsOnceThoughItsTickRunsFiveTimes) {
    Pair pair({.lag = 0.3F}, [](auto& options) { options.bytes_per_second = 100'000; });
    pair.first->script = only_at(58, fire);
    pair.second->script = [](Tick tick) {
        return TickInput{.actions = {action(Action::Move, {static_cast<int>(tick), 0})}};
    };
    int runs = 0;
    pair.first->witness.on_tick = [&](const weft::World& world) {
        runs += world.resource<weft::Time>().tick == 60 ? 1 : 0;
    };
    for (int frame = 0; frame < 600 && runs == 0; ++frame) pair.run(1);
    EXPECT_EQ(pair.first->witness.shots[0], 1);
    EXPECT_EQ(pair.first->witness.confirmed[0], 0);

    ASSERT_TRUE(pair.ends_alike_at(100));
    EXPECT_GE(runs, 5);
    // For the guest, it is a shot that a correction adds.
    for (const Machine& machine : pair.machines) {
        EXPECT_EQ(machine.witness.shots[0], 1);
        EXPECT_EQ(machine.witness.confirmed[0], 1);
        EXPECT_EQ(machine.witness.canceled[0], 0);
    }
    EXPECT_GT(pair.second->deepest_rollback, 0);
}

TEST(Rollback, ACorrectionRunsOnlyTheTicksSinceTheWrongGuessAndSaysHowMany) {
    Match match;
    match.options.session.wait_for = 2;
    const Machine& host = match.host();
    match.join({.lag = 0.2F}).script = [](Tick tick) {
        return TickInput{.actions = {action(Action::Move, {tick >= 58 ? 1 : 0, 0})}};
    };
    Tick guessed = 0;
    for (int frame = 0; frame < 200 && host.deepest_rollback == 0; ++frame) {
        guessed = host.simulation.ticks();
        match.run(1);
    }
    EXPECT_EQ(host.deepest_rollback, guessed - 60);
    int place = 0;
    host.simulation.world().query<const Ship>().each([&](const Ship& ship) { place += ship.position.x; });
    EXPECT_EQ(place, host.simulation.ticks() - 60);
}

TEST(Rollback, StallsAtItsCapAndThenGoesOn) {
    Pair pair({.lag = 0.05F}, [](auto& options) { options.max_rollback = 6; });
    pair.first->script = restless(0, 1);
    pair.second->script = restless(1, 1);
    pair.run(100);
    pair.second->hung = true;
    pair.run(60);
    pair.second->hung = false;
    EXPECT_EQ(pair.first->stage(), Stage::Stalled);
    EXPECT_EQ(pair.first->simulation.ticks(), pair.first->session->status().confirmed + 6);
    ASSERT_TRUE(pair.ends_alike_at(300));
    EXPECT_EQ(pair.first->deepest_rollback, 6);
    EXPECT_LE(pair.second->deepest_rollback, 6);
}

TEST(Rollback, AGuestWithAFastOrSlowClockKeepsStepByStretchingTicks) {
    for (const double speed : {0.98, 1.02}) {
        Pair pair({.lag = 0.1F, .jitter = 0.01F});
        pair.second->clock_speed = speed;
        pair.run(120);
        pair.second->most_due = 0;
        // Left alone, it would drift by 36 ticks.
        for (int frame = 0; frame < 1800; ++frame) {
            pair.run(1);
            ASSERT_NEAR(static_cast<double>(pair.second->simulation.ticks()),
                        static_cast<double>(pair.first->simulation.ticks()), 2);
        }
        EXPECT_THAT(pair.machines, Each(Field(&Machine::frames_stalled, 0)));
        EXPECT_LE(pair.second->most_due, 2);
    }
}

TEST(Rollback, EveryMessageArrivesOnceWhateverItsSizeAndHoweverEarly) {
    Match match;
    const Machine& host = match.host();
    match.run(30);
    int sent = 0;
    // From its very first tick, before the roster has it.
    match.join(awful).script = [&](Tick) {
        TickInput input;
        if (sent == 0) input.messages.assign(100, buy(1));
        if (sent > 0 && sent < 140) input.messages.push_back(buy(1, sent % 2 == 0 ? 16'000 : 700));
        sent += static_cast<int>(input.messages.size());
        return input;
    };
    ASSERT_TRUE(match.ends_alike_at(800));
    EXPECT_EQ(host.tally().bought[1], 140);
}

TEST(Rollback, DropsAnEditAndRefusesAMessageThatIsTooLarge) {
    support::CapturedWarnings warnings;
    Pair pair({});
    const weft::Edit edit = weft::Edit::set({{}, "duel::Tally", {"starts"}}, weft::value_of(5));
    pair.second->script = only_at(5, {.messages = {weft::Message::from(weft::value_of(edit))}});
    ASSERT_TRUE(pair.ends_alike_at(20));
    EXPECT_EQ(pair.first->tally().starts, 1);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("weft::Edit is dropped")));

    for (Machine& machine : pair.machines) machine.session->stop_at(100);
    pair.second->script = only_at(30, {.messages = {buy(1, 20'000)}});
    pair.run(60);
    EXPECT_THAT(pair.second->error, mentions("duel::Buy", "the limit is 16384"));
    EXPECT_THAT(pair.first->present(), ElementsAre(0));
}

TEST(Rollback, RefusesASimulationOrOptionsThatCannotWork) {
    weft::net::TestNetwork network;
    const auto refusal = [&](const weft::SimulationOptions& made, const weft::net::RollbackOptions& options) {
        weft::Simulation simulation(made);
        return support::error_from([&] { return weft::net::host_rollback(simulation, network.listen(), options); });
    };
    EXPECT_THAT(refusal({}, {}), mentions("confirm_ticks = false"));
    EXPECT_THAT(refusal({.confirm_ticks = false, .rerun_window = 10}, {}), mentions("rerun_window"));
    EXPECT_THAT(refusal({.confirm_ticks = false}, {.max_players = 9}), mentions("max_players is 9", "from 2 to 8"));
    EXPECT_THAT(refusal({.confirm_ticks = false}, {.input_delay = -1}), mentions("input_delay is -1"));
    EXPECT_THAT(refusal({.confirm_ticks = false}, {.max_rollback = 0}), mentions("max_rollback is 0"));
    EXPECT_THAT(refusal({.confirm_ticks = false}, {.session = {.wait_for = 3}, .max_players = 2}),
                mentions("wait for is 3"));
    weft::Simulation final_at_once;
    EXPECT_THROW(static_cast<void>(weft::net::join_rollback(final_at_once, network.dial())), weft::Error);
}

TEST(Rollback, AllFinishOnOneWorldUnderLossThoughEachLeavesAsSoonAsItCan) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Match match;
        match.options.session.wait_for = 3;
        match.host();
        for (int guest = 0; guest < 2; ++guest) match.join({.lag = 0.1F, .loss = 0.3F, .seed = seed * 10});
        std::uint64_t player = 0;
        for (Machine& machine : match.machines) {
            machine.script = restless(player++, 3);
            machine.session->stop_at(61 + seed);
        }
        std::vector<weft::Hash> hashes;
        for (int frame = 0; frame < 2000 && !match.machines.empty(); ++frame) {
            match.run(1);
            match.machines.remove_if([&](const Machine& machine) {
                EXPECT_EQ(machine.error, "");
                if (machine.session->finished()) hashes.push_back(machine.simulation.world().hash());
                return machine.session->finished() || !machine.error.empty();
            });
        }
        ASSERT_EQ(hashes.size(), 3U);
        EXPECT_THAT(hashes, Each(hashes[0]));
    }
}

TEST(RollbackReplay, PlaysOfflineToTheSameHashForTheHostAndALateJoiner) {
    Match match;
    match.options.record = true;
    const Machine& host = match.host();
    match.machines.back().script = restless(0, 4);
    match.join(awful).script = restless(1, 4);
    match.run(300);
    Machine& late = match.join(awful);
    late.script = restless(2, 4);
    ASSERT_TRUE(match.ends_alike_at(701));

    const weft::Replay whole = host.session->replay().value();
    const weft::Replay part = late.session->replay().value();
    EXPECT_TRUE(whole.save.empty());
    EXPECT_EQ(whole.inputs.size(), 701U);
    EXPECT_GT(part.first_tick, 200U);
    EXPECT_EQ(part.seed, whole.seed);
    EXPECT_NE(part.checks.back(), 0U);
    EXPECT_EQ(play_offline(whole).value(), host.simulation.world().hash());
    EXPECT_EQ(play_offline(part).value(), host.simulation.world().hash());
}

TEST(RollbackReplay, IsRefusedUnlessItWasAskedFor) {
    Match match;
    EXPECT_THAT(match.host().session->replay().error().what(), mentions("RollbackOptions::record"));
}

TEST(Desync, IsNotRaisedAt300MillisecondsWithEveryGuessWrong) {
    support::CapturedWarnings warnings;
    Pair pair({.lag = 0.3F});
    pair.first->script = restless(0, 1);
    pair.second->script = restless(1, 1);
    ASSERT_TRUE(pair.ends_alike_at(600));
    EXPECT_THAT(warnings.take(), IsEmpty());
    EXPECT_THAT(pair.machines, Each(Field(&Machine::deepest_rollback, testing::Ge(7))));
}

TEST(Desync, NamesTheFirstTickEntityAndFieldAndWritesBothReplays) {
    for (const bool record : {false, true}) {
        support::CapturedWarnings warnings;
        const support::ScratchFolder folder;
        std::map<int, std::string> reports;
        Match match;
        match.options.session.wait_for = 3;
        match.options.record = record;
        match.options.desync_folder = folder / "new";
        match.options.on_desync = [&](int player, const std::string& report) { reports[player] = report; };
        match.host().script = restless(0, 1);
        Machine& faulty = match.join({.lag = 0.3F, .loss = 0.2F});
        match.run(300);
        match.join(awful).script = restless(2, 1);
        faulty.script = restless(1, 1);
        faulty.witness.corrupt_at = 203;
        match.run(900);

        const auto names_it = mentions("desync at tick 203: entity 0v1, duel::Ship.health: 9 against 8", ".replay");
        EXPECT_THAT(faulty.error, names_it);
        EXPECT_EQ(faulty.stage(), Stage::Ended);
        EXPECT_THAT(reports, ElementsAre(testing::Pair(1, names_it)));
        EXPECT_THAT(warnings.take(), ElementsAre(names_it));

        const weft::Replay hosts = weft::load_replay(folder / "new/desync-host-with-player-1.replay").value();
        EXPECT_EQ(hosts.first_tick == 0, record);
        EXPECT_TRUE(play_offline(hosts));
        const weft::Replay guests = weft::load_replay(folder / "new/desync-player-1.replay").value();
        EXPECT_THAT(play_offline(guests).error().what(), mentions("diverges at tick 203"));

        match.remove(faulty);
        ASSERT_TRUE(match.ends_alike_at(1200));
        EXPECT_THAT(match.machines.back().present(), ElementsAre(0, 2));
    }
}

TEST(Desync, InTheVeryLastTickIsStillFound) {
    const support::CapturedWarnings warnings;
    Pair pair({.lag = 0.1F, .loss = 0.2F});
    pair.first->witness.corrupt_at = 42;
    EXPECT_THAT(pair.ends_alike_at(43).message(), mentions("desync at tick 42", "8 against 9"));
}

} // namespace
} // namespace duel
