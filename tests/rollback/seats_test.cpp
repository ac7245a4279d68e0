#include "match.hpp"

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>

#include <weft/core/random.hpp>
#include <weft/core/shared.hpp>

namespace duel {

/// Makes a world large. It counts its copies, which are in snapshots.
struct Ballast {
    Ballast() { ++alive; }
    Ballast(const Ballast& other) : noise(other.noise) { ++alive; }
    Ballast& operator=(const Ballast&) = default;
    ~Ballast() { --alive; }

    static void describe(weft::Describe<Ballast>& type) { type.field("noise", &Ballast::noise); }

    static inline int alive = 0;
    weft::Shared<std::vector<std::uint64_t>> noise;
};

namespace {

using support::mentions;
using testing::Each, testing::ElementsAre, testing::Field, testing::IsEmpty;
using weft::net::Faults, weft::net::Stage;

constexpr Faults bad_line{.lag = 0.2F, .loss = 0.2F};

void add_ballast(Machine& machine, std::size_t numbers) {
    weft::Random random;
    std::vector<std::uint64_t> noise(numbers);
    for (std::uint64_t& number : noise) number = random.next();
    Ballast ballast;
    ballast.noise = weft::Shared(std::move(noise));
    machine.simulation.world().insert_resource(ballast);
}

/// Loses the unreliable packets of one direction, while `broken`.
struct OneWayLink final : weft::net::Link {
    using Delivery = weft::net::Delivery;
    using PeerId = weft::net::PeerId;

    std::optional<weft::net::LinkEvent> receive(weft::net::Instant now) override {
        std::optional<weft::net::LinkEvent> event = inner->receive(now);
        while (event && broken && deaf && event->delivery == Delivery::Unreliable) event = inner->receive(now);
        return event;
    }
    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) override {
        if (!broken || deaf || delivery == Delivery::Reliable) inner->send(peer, delivery, bytes);
    }
    void flush() override { inner->flush(); }
    void disconnect(PeerId peer) override { inner->disconnect(peer); }
    void redial() override { inner->redial(); }
    [[nodiscard]] std::size_t backlog(PeerId peer) const override { return inner->backlog(peer); }

    std::unique_ptr<Link> inner;
    bool deaf = false; ///< Or else mute.
    bool broken = false;
};

TEST(HostWithNoSeat, SeatsEightGuestsFromZeroAndAllAgreeOnABadLine) {
    Match match;
    match.options.local_player = false;
    match.options.session.wait_for = 8;
    Machine& host = match.host();
    host.script = restless(9, 1);
    for (std::uint64_t guest = 0; guest < 8; ++guest) {
        EXPECT_EQ(host.simulation.ticks(), 0U);
        match.join(bad_line).script = restless(guest, 5);
        match.run(60);
    }
    match.run(200);
    const Machine& ninth = match.join();
    match.run(30);
    EXPECT_THAT(ninth.error, mentions("all of its 8 seats"));
    match.remove(ninth);

    ASSERT_TRUE(match.ends_alike_at(host.simulation.ticks() + 60));
    EXPECT_THAT(host.present(), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
    EXPECT_THAT(host.tally().shots, Each(testing::Gt(0)));
    EXPECT_EQ(host.session->status().local_player, std::nullopt);
    EXPECT_THAT(match.machines.back().session->status().peers, ElementsAre(Field(&weft::net::PeerStatus::player, -1)));
}

TEST(HostWithNoSeat, RunsWithNobodyAndPlayerZeroComesAndGoesLikeAnyOther) {
    Match match;
    match.options.local_player = false;
    match.options.session.wait_for = 0;
    Machine& host = match.host();
    host.script = restless(9, 1);
    match.run(400);
    EXPECT_GE(host.session->status().confirmed, 399U);
    EXPECT_THAT(host.present(), IsEmpty());
    EXPECT_THAT(host.tally().shots, Each(0));

    Machine& first = match.join({.lag = 0.1F});
    first.script = restless(1, 5);
    match.run(90);
    match.join(bad_line).script = restless(2, 5);
    match.run(200);
    EXPECT_THAT(host.present(), ElementsAre(0, 1));
    match.network.cut(first.line);
    match.run(400);
    EXPECT_THAT(host.present(), ElementsAre(1));
    match.network.mend(first.line);
    match.run(400);
    EXPECT_EQ(first.session->status().local_player, 0);
    EXPECT_THAT(first.present(), ElementsAre(0, 1));

    match.remove(first);
    match.run(30);
    EXPECT_THAT(host.present(), ElementsAre(1));
    EXPECT_TRUE(match.ends_alike_at(host.simulation.ticks() + 60));
}

TEST(Seats, AMachineThatEndsOnItsConfirmedTickHoldsNoGuess) {
    Match match;
    match.options.session.wait_for = 2;
    match.options.record = true;
    match.host().script = restless(0, 1);
    match.join({.lag = 0.2F}).script = restless(1, 1);
    match.run(150);
    for (Machine& machine : match.machines) {
        const Tick confirmed = machine.session->status().confirmed;
        const weft::Replay replay = machine.session->replay().value();
        ASSERT_GT(machine.simulation.ticks(), confirmed);
        machine.session->end_on_confirmed_tick();
        EXPECT_EQ(machine.simulation.ticks(), confirmed);
        EXPECT_EQ(static_cast<std::uint32_t>(machine.simulation.world().hash()), replay.checks.back());
        EXPECT_FALSE(machine.session->advance(match.now()));
    }
}

TEST(Seats, ALateJoinerContinuesExactlyAndStallsNobodyWhileALargeWorldIsSent) {
    Match match;
    match.options.session.wait_for = 2;
    Machine& host = match.host([](Machine& machine) { add_ballast(machine, 40'000); });
    // Shots in every other tick, so that the world is sent with events pending and handles free.
    host.script = restless(0, 1);
    Machine& early = match.join({.lag = 0.05F});
    early.script = restless(1, 1);
    match.run(200);
    Machine& late = match.join({.lag = 0.1F, .loss = 0.1F});
    late.script = restless(2, 1);

    ASSERT_TRUE(match.ends_alike_at(600));
    EXPECT_EQ(host.frames_stalled, 0);
    EXPECT_EQ(early.frames_stalled, 0);
    ASSERT_EQ(late.tally().arrivals.size(), 3U);
    EXPECT_GT(late.tally().arrivals.back().tick, 150U);
    EXPECT_GT(late.tally().shots[2], 20);
    EXPECT_LT(late.witness.shots[0], host.witness.shots[0] - 20);
}

TEST(Seats, OneWhoLeavesIsGoneOnOneTickForAllAndFreesItsSeat) {
    Match match;
    match.options.session.wait_for = 3;
    const Machine& host = match.host();
    Machine& leaver = match.join({.lag = 0.05F});
    leaver.script = restless(1, 2);
    match.run(60);
    match.join({.lag = 0.1F, .loss = 0.2F}).script = restless(2, 2);
    match.run(300);
    match.remove(leaver);
    match.run(60);
    EXPECT_THAT(host.present(), ElementsAre(0, 2));

    const Machine& next = match.join();
    ASSERT_TRUE(match.ends_alike_at(500));
    EXPECT_EQ(next.session->status().local_player, 1);
    EXPECT_THAT(host.present(), ElementsAre(0, 1, 2));
    EXPECT_EQ(host.frames_stalled, 0);
}

TEST(Seats, AFullMatchRefusesWithAReason) {
    const support::CapturedWarnings warnings;
    Match match;
    match.options.max_players = 2;
    match.host();
    match.join();
    match.run(30);
    const Machine& refused = match.join(bad_line);
    match.run(300);
    EXPECT_THAT(refused.error, mentions("the match is full", "2 seats"));
    EXPECT_FALSE(refused.simulation.started());
    match.remove(refused);
    EXPECT_TRUE(match.ends_alike_at(400));
}

TEST(Seats, OneWhoIsCutOffTimesOutAndComesBackToTheSameSeat) {
    const support::CapturedWarnings warnings;
    Match match;
    match.options.max_players = 3;
    match.options.session.timeout = 1;
    const Machine& host = match.host();
    Machine& unlucky = match.join({.lag = 0.1F});
    unlucky.script = restless(1, 2);
    match.run(60);
    match.join({.lag = 0.1F}).script = restless(2, 2);
    match.run(120);

    match.network.cut(unlucky.line);
    match.run(120);
    EXPECT_EQ(unlucky.stage(), Stage::Reconnecting);
    EXPECT_EQ(host.stage(), Stage::Playing);
    EXPECT_THAT(host.present(), ElementsAre(0, 2));
    const Machine& stranger = match.join();
    match.run(30);
    EXPECT_THAT(stranger.error, mentions("the match is full"));
    match.remove(stranger);

    match.network.mend(unlucky.line);
    ASSERT_TRUE(match.ends_alike_at(600));
    EXPECT_EQ(unlucky.session->status().local_player, 1);
    EXPECT_THAT(host.present(), ElementsAre(0, 1, 2));
    // The shots that it fired into the void never happened.
    EXPECT_GT(unlucky.witness.canceled[1], 0);
    EXPECT_EQ(unlucky.witness.confirmed[1], host.witness.confirmed[1]);
    EXPECT_EQ(unlucky.witness.shots[1] - unlucky.witness.canceled[1], unlucky.witness.confirmed[1]);
}

TEST(Seats, OneWhoCallsAgainBeforeItIsMissedTakesOverItsSeat) {
    Match match;
    match.options.max_players = 2;
    match.options.session.timeout = 60;
    const Machine& host = match.host();
    match.options.session.timeout = 1;
    Machine& guest = match.join({.lag = 0.05F});
    guest.script = restless(1, 2);
    match.run(100);
    match.network.cut(guest.line);
    match.run(90);
    match.network.mend(guest.line);
    ASSERT_TRUE(match.ends_alike_at(300));
    EXPECT_THAT(host.present(), ElementsAre(0, 1));
    EXPECT_EQ(host.tally().arrivals.size(), 4U);
}

TEST(Seats, ALostHostIsGivenUpAndALostGuestsSeatIsGivenAway) {
    Match match;
    match.options.max_players = 2;
    match.options.session.timeout = 1;
    match.options.reconnect_for = 3;
    match.host();
    const Machine& lost = match.join();
    match.run(60);
    match.network.cut(lost.line);
    match.run(260);
    EXPECT_THAT(lost.error, mentions("lost the host", "within 3 seconds"));
    match.remove(lost);
    const Machine& next = match.join();
    ASSERT_TRUE(match.ends_alike_at(400));
    EXPECT_THAT(next.present(), ElementsAre(0, 1));
}

TEST(Seats, GuestsAreToldWhenTheHostLeaves) {
    Match match;
    const Machine& host = match.host();
    const Machine& guest = match.join({.lag = 0.1F});
    match.run(100);
    match.remove(host);
    match.run(30);
    EXPECT_THAT(guest.error, mentions("the host ended the match"));
    EXPECT_EQ(guest.stage(), Stage::Ended);
}

TEST(Seats, OneWhoStaysConnectedButHoldsUpTheMatchIsDropped) {
    support::CapturedWarnings warnings;
    Match match;
    match.options.session.timeout = 1;
    const Machine& host = match.host();
    const Machine& idler = match.join();
    match.join({.lag = 0.1F});
    match.run(100);
    idler.session->stop_at(120);
    match.run(300);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("player 1 is dropped", "held up the match")));
    EXPECT_THAT(host.present(), ElementsAre(0, 2));
}

TEST(Seats, OneWhoFallsSilentHoldsUpTheOthersForASecondAndPlaysOnWhenItSpeaksAgain) {
    for (const bool hangs : {false, true}) {
        Match match;
        match.options.session.wait_for = 3;
        const Machine& host = match.host();
        Machine& quiet = match.join({.lag = 0.1F});
        match.run(60);
        const Machine& other = match.join({.lag = 0.05F});
        int orders = 0;
        quiet.script = [&](Tick tick) {
            weft::TickInput input{.actions = {action(Action::Move, {1, 0})}};
            if (tick % 4 == 0) input.actions.push_back(action(Action::Fire, {}, true));
            if (tick < 500) input.messages.push_back(buy(1));
            orders += static_cast<int>(input.messages.size());
            return input;
        };
        match.run(120);

        quiet.hung = hangs;
        if (!hangs) match.network.cut(quiet.line);
        match.run(240);
        EXPECT_EQ(host.stage(), Stage::Playing);
        EXPECT_EQ(other.stage(), Stage::Playing);
        const int shots = host.tally().shots[1];
        quiet.hung = false;
        match.network.mend(quiet.line);

        ASSERT_TRUE(match.ends_alike_at(700));
        EXPECT_THAT(host.frames_stalled, testing::AllOf(testing::Ge(58), testing::Le(80)));
        EXPECT_THAT(host.tally().arrivals, Each(Field(&Arrival::joined, true)));
        EXPECT_GT(host.tally().shots[1], shots + 80);
        EXPECT_EQ(host.tally().bought[1], orders);
        EXPECT_EQ(quiet.witness.confirmed[1], host.witness.confirmed[1]);
        EXPECT_EQ(quiet.witness.shots[1] - quiet.witness.canceled[1], quiet.witness.confirmed[1]);
    }
}

TEST(Seats, OneWhoCanOnlyHearOrOnlySpeakHoldsUpTheOthersOnce) {
    for (const bool deaf : {false, true}) {
        Match match;
        match.options.session.wait_for = 2;
        const Machine& host = match.host();
        auto link = std::make_unique<OneWayLink>();
        OneWayLink& line = *link;
        line.inner = match.dial({.lag = 0.1F});
        line.deaf = deaf;
        Machine& guest = match.machines.emplace_back(1);
        guest.session = weft::net::join_rollback(guest.simulation, std::move(link), match.options);
        guest.script = [](Tick tick) {
            weft::TickInput input{.actions = restless(1, 2)(tick).actions};
            if (tick < 400) input.messages.push_back(buy(1));
            return input;
        };
        match.run(120);
        line.broken = true;
        match.run(270);
        line.broken = false;
        ASSERT_TRUE(match.ends_alike_at(600));
        EXPECT_LE(host.frames_stalled, 90);
        EXPECT_EQ(host.tally().arrivals.size(), 2U);
        EXPECT_EQ(host.tally().bought[1], 400);
        EXPECT_EQ(guest.witness.shots[1] - guest.witness.canceled[1], host.witness.confirmed[1]);
    }
}

TEST(Seats, NoSeatIsKeptForOneWhoWasLostBeforeItHadTheWorld) {
    Match match;
    match.options.max_players = 2;
    match.options.session.timeout = 1;
    const Machine& host = match.host();
    const Machine& lost = match.join({.lag = 0.2F});
    for (int frame = 0; frame < 120 && host.session->status().peers.empty(); ++frame) match.run(1);
    match.network.cut(lost.line);
    match.remove(lost);
    match.run(90);
    match.join();
    ASSERT_TRUE(match.ends_alike_at(200));
    EXPECT_THAT(host.present(), ElementsAre(0, 1));
}

TEST(Seats, AJoinerThatIsFarBehindCatchesUpInSilence) {
    Match match;
    match.options.session.timeout = 20;
    Machine& host = match.host();
    host.script = [](Tick tick) { return tick < 600 ? restless(0, 1)(tick) : weft::TickInput{}; };
    Machine& late = match.join({.lag = 0.3F});
    for (int frame = 0; frame < 120 && host.session->status().peers.empty(); ++frame) match.run(1);
    late.hung = true;
    match.run(700);
    late.hung = false;
    ASSERT_TRUE(match.ends_alike_at(1100));
    EXPECT_THAT(host.present(), ElementsAre(0, 1));
    EXPECT_GT(host.witness.shots[0], 100);
    EXPECT_EQ(late.witness.shots[0], 0);
}

TEST(Seats, SnapshotsDoNotPileUp) {
    Match match;
    match.host([](Machine& machine) { add_ballast(machine, 1); });
    match.run(100);
    EXPECT_LE(Ballast::alive, 3);
    match.join(bad_line).script = restless(1, 3);
    match.run(600);
    int most = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        match.run(1);
        most = std::max(most, Ballast::alive);
    }
    // Each side keeps about two round trips of them.
    EXPECT_LT(most, 120);
}

TEST(Seats, FourPeersAgreeOver100000TicksAt200MillisecondsAndAFifthLostWithJoinsAndDrops) {
#ifdef WEFT_SANITIZED
    constexpr Tick ticks = 8'000;
#else
    constexpr Tick ticks = 100'000;
#endif
    support::CapturedWarnings warnings;
    Match match;
    match.options.session.timeout = 3;
    Machine& host = match.host();
    host.script = restless(0, 30);
    std::uint64_t guests = 0;
    const auto join = [&] { match.join(bad_line).script = restless(++guests, 30); };
    for (int guest = 0; guest < 3; ++guest) join();

    int frames = 0;
    int frames_with_four = 0;
    const auto run = [&](int count) {
        for (; count > 0; --count, ++frames) {
            match.run(1);
            frames_with_four += host.simulation.world().resource<weft::net::Players>().present.size() == 4 ? 1 : 0;
        }
    };
    // Every minute, one guest either leaves for another or is cut off for five seconds.
    for (int round = 0; host.simulation.ticks() + 3700 < ticks; ++round) {
        run(2000);
        ASSERT_THAT(match.machines, Each(Field(&Machine::error, "")));
        const Machine& guest = *std::next(match.machines.begin(), 1 + round % 3);
        ASSERT_LT(guest.frames_stalled, guest.frames_playing / 4);
        if (round % 2 == 0) {
            match.remove(guest);
            join();
        } else {
            match.network.cut(guest.line);
            run(300);
            match.network.mend(guest.line);
        }
        run(1300);
    }
    ASSERT_TRUE(match.ends_alike_at(ticks));
    EXPECT_THAT(warnings.take(), IsEmpty());
    EXPECT_EQ(host.present().size(), 4U);
    EXPECT_GT(frames_with_four, frames * 8 / 10);
    EXPECT_LT(host.frames_stalled, host.frames_playing / 20);
    RecordProperty("frames_stalled", host.frames_stalled);
    RecordProperty("frames_playing", host.frames_playing);
}

} // namespace
} // namespace duel
