#include "net/endpoint.hpp"
#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

#include <weft/net/test_network.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

#include <functional>
#include <list>

namespace {

using namespace weft::net;
using namespace std::chrono_literals;
using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::net::detail::Endpoint, weft::net::detail::PeerEvent, weft::net::detail::Side;
using Bytes = std::vector<std::byte>;

struct Purse {
    static constexpr const char* type_name = "endpoint_test::Purse";
    int coins = 0;
};
struct WiderPurse {
    static constexpr const char* type_name = "endpoint_test::Purse";
    std::int64_t coins = 0;
};
enum class Move { Jump };
enum class OtherMove { Duck };

void idle(const weft::Time& /*time*/) {}

/// Sees and spoils what passes through a link.
struct Tap final : Link {
    explicit Tap(std::unique_ptr<Link> link) : inner(std::move(link)) {}

    std::optional<LinkEvent> receive(Instant now) override {
        const auto event = inner->receive(now);
        if (event) heard.append(reinterpret_cast<const char*>(event->bytes.data()), event->bytes.size());
        return event;
    }
    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) override {
        last_peer = peer;
        last_sent.assign(bytes.begin(), bytes.end());
        if (spoil) spoil(last_sent);
        inner->send(peer, delivery, last_sent);
    }
    void flush() override { inner->flush(); }
    void disconnect(PeerId peer) override { inner->disconnect(peer); }
    void redial() override { inner->redial(); }
    [[nodiscard]] std::size_t backlog(PeerId peer) const override { return inner->backlog(peer); }

    std::unique_ptr<Link> inner;
    std::string heard;
    PeerId last_peer{};
    Bytes last_sent;
    std::function<void(Bytes&)> spoil;
};

struct Machine {
    explicit Machine(int tick_rate = 60) : simulation({.tick_rate = tick_rate}) {}

    void open(std::unique_ptr<Link> link, Side side) {
        auto tapped = std::make_unique<Tap>(std::move(link));
        tap = tapped.get();
        endpoint.emplace(std::move(tapped), side, simulation, options, model);
    }

    void run(Instant now) {
        if (!endpoint) return;
        while (const auto event = endpoint->receive(now)) {
            if (event->kind == PeerEvent::Kind::Admitted) peers.push_back(event->peer);
            if (event->kind == PeerEvent::Kind::Lost) lost.push_back(event->reason);
            if (event->kind == PeerEvent::Kind::Parted) parted.push_back(event->reason);
            if (event->kind == PeerEvent::Kind::Message)
                messages.emplace_back(reinterpret_cast<const char*>(event->bytes.data()), event->bytes.size());
        }
        endpoint->flush();
    }

    void say(Delivery delivery, std::string_view text) {
        endpoint->send(peers.back(), delivery, std::as_bytes(std::span(text)));
    }

    weft::Simulation simulation;
    SessionOptions options{.game = {"Coins", "1"}};
    std::string model = "rollback";
    std::optional<Endpoint> endpoint;
    Tap* tap = nullptr;
    std::vector<PeerId> peers;
    std::vector<std::string> messages, lost, parted;
};

struct Match {
    void open(const Faults& faults = {}) {
        host.open(network.listen(), Side::Host);
        guest.open(network.dial(faults), Side::Guest);
    }

    void run(Instant span) {
        for (const Instant end = now + span; now < end; now += 10ms) {
            guest.run(now);
            host.run(now);
            for (Machine& other : others) other.run(now);
        }
    }

    void meet(const Faults& faults = {}) {
        open(faults);
        run(3s);
        ASSERT_EQ(host.peers.size(), 1U);
        ASSERT_EQ(guest.peers.size(), 1U);
    }

    /// Why the guest is kept out.
    std::string refusal() {
        if (!host.endpoint) open();
        run(1s);
        EXPECT_TRUE(host.peers.empty() && guest.peers.empty() && host.parted.empty());
        EXPECT_THAT(log.take(), ElementsAre(mentions("not admitted", guest.parted.at(0))));
        return guest.parted.at(0);
    }

    support::CapturedWarnings log;
    TestNetwork network;
    Machine host, guest;
    std::list<Machine> others;
    Instant now{};
};

std::string refusal_after(const std::function<void(Match&)>& change) {
    Match match;
    change(match);
    return match.refusal();
}

TEST(Handshake, SaysHowTheGamesDiffer) {
    EXPECT_THAT(refusal_after([](Match& match) { match.guest.options.game.name = "Gems"; }),
                mentions("game differs", "host has 'Coins'", "guest has 'Gems'"));
    EXPECT_THAT(refusal_after([](Match& match) { match.guest.options.game.version = "2"; }),
                mentions("version", "'2'"));
    EXPECT_THAT(refusal_after([](Match& match) { match.host.options.game.flags = {"--hard"}; }),
                mentions("flags", "the host has '--hard' and the guest does not"));
    EXPECT_THAT(refusal_after([](Match& match) { match.host.model = "server"; }), mentions("'server'", "'rollback'"));
    EXPECT_THAT(refusal_after([](Match& match) { match.guest.simulation.add_system<idle>(weft::Phase::Late); }),
                mentions("systems differ", "idle"));
    EXPECT_THAT(
        refusal_after([](Match& match) {
            match.host.simulation.view().resource<weft::Actions>().declare(Move::Jump, weft::ActionKind::Button);
            match.guest.simulation.view().resource<weft::Actions>().declare(OtherMove::Duck, weft::ActionKind::Button);
        }),
        mentions("actions differ", "Jump", "Duck"));
    EXPECT_THAT(refusal_after([](Match& match) {
                    match.host.open(match.network.listen(), Side::Host);
                    match.others.emplace_back(30).open(match.network.dial(), Side::Guest);
                    match.run(1s);
                    match.guest.parted = match.others.back().parted;
                }),
                mentions("tick rate", "'60'", "'30'"));
}

TEST(Handshake, NamesATypeThatDiffers) {
    Match match;
    match.host.simulation.world().spawn(Purse{});
    match.guest.simulation.world().spawn(WiderPurse{});
    EXPECT_THAT(match.refusal(), mentions("schema differs", "endpoint_test::Purse"));
}

TEST(Handshake, NamesAProtocolThatDiffers) {
    Match match;
    match.open();
    match.guest.tap->spoil = [](Bytes& greeting) { greeting.at(4) = std::byte{9}; };
    match.host.tap->spoil = [](Bytes& greeting) { greeting.at(4) = std::byte{7}; };
    match.run(1s);
    EXPECT_THAT(match.guest.parted, ElementsAre(mentions("protocol differs", "host speaks version 7")));
    EXPECT_THAT(match.log.take(), ElementsAre(mentions("protocol differs", "guest version 9")));
}

struct AssetMatch : Match {
    AssetMatch() {
        for (const char* name : {"host/same.txt", "guest/same.txt", "host/level.txt"}) folder.put(name, "abc");
        folder.put("guest/level.txt", "abd");
        host.simulation.assets().add_root(folder / "host");
        guest.simulation.assets().add_root(folder / "guest");
        (void)host.simulation.assets().read("same.txt").value();
    }

    support::ScratchFolder folder;
};

TEST(Handshake, NamesAnAssetThatDiffers) {
    AssetMatch match;
    (void)match.host.simulation.assets().read("level.txt").value();
    EXPECT_THAT(match.refusal(), mentions("assets differ", "level.txt"));
}

TEST(Handshake, AnAssetFirstReadInMidMatchIsComparedThen) {
    AssetMatch match;
    match.meet();
    (void)match.host.simulation.assets().read("level.txt").value();
    match.run(1s);
    EXPECT_THAT(match.guest.parted, ElementsAre(mentions("assets differ", "level.txt")));
    EXPECT_EQ(match.host.parted, match.guest.parted);
}

TEST(Handshake, AHostCannotHaveAGuestReadOutsideItsAssetFolders) {
    AssetMatch match;
    match.open();
    match.host.tap->spoil = [](Bytes& packet) {
        const auto name = std::ranges::search(packet, std::as_bytes(std::span(std::string_view("same.txt"))));
        if (!name.empty()) std::ranges::copy(std::as_bytes(std::span(std::string_view("../e.txt"))), name.begin());
    };
    EXPECT_THAT(match.refusal(), mentions("leaves the asset folders"));
}

TEST(MatchKey, AWrongOrMissingOneGetsNoGameData) {
    for (const auto& [hosts, guests] : {std::pair{"sesame", "sesami"}, {"sesame", ""}, {"", "sesame"}}) {
        Match match;
        match.host.options.key = hosts;
        match.guest.options.key = guests;
        EXPECT_THAT(match.refusal(), mentions("match key differs"));
        // A greeting, and at most a sealed goodbye.
        EXPECT_LE(match.guest.tap->heard.size(), 80U);
    }
}

struct KeyedMatch : Match {
    KeyedMatch() { host.options.key = guest.options.key = "sesame"; }
};

TEST(MatchKey, HidesEveryPacket) {
    Match plain;
    KeyedMatch keyed;
    for (Match* match : {&plain, static_cast<Match*>(&keyed)}) {
        match->meet();
        match->host.say(Delivery::Reliable, "treasure");
        match->host.say(Delivery::Unreliable, "ambush");
        match->run(100ms);
        EXPECT_THAT(match->guest.messages, testing::UnorderedElementsAre("treasure", "ambush"));
        for (const char* word : {"treasure", "ambush", "Coins"})
            EXPECT_EQ(match->guest.tap->heard.find(word) == std::string::npos, match == &keyed) << word;
    }
    EXPECT_THAT(keyed.host.tap->heard, testing::Not(mentions("sesame")));
}

TEST(MatchKey, AChangedBitAnywhereIsNeverDelivered) {
    for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable}) {
        for (const std::size_t place : {0U, 1U, 2U, 5U, 20U}) {
            KeyedMatch match;
            match.meet();
            match.guest.tap->spoil = [&](Bytes& packet) { packet.at(place) ^= std::byte{0x40}; };
            match.guest.say(delivery, "fire");
            match.run(20ms);
            EXPECT_THAT(match.host.messages, IsEmpty());
            EXPECT_THAT(match.host.parted, ElementsAre(mentions("forged")));
        }
    }
}

TEST(MatchKey, AReplayedPacketIsRejected) {
    KeyedMatch match;
    match.meet();
    Tap& tap = *match.guest.tap;
    match.guest.say(Delivery::Unreliable, "fire");
    const Bytes overheard = tap.last_sent;
    for (const int others_since : {0, 10, 1500}) {
        for (int count = 0; count < others_since; ++count) match.guest.say(Delivery::Unreliable, "");
        tap.inner->send(tap.last_peer, Delivery::Unreliable, overheard);
        match.run(20ms);
    }
    EXPECT_EQ(std::ranges::count(match.host.messages, "fire"), 1);
    EXPECT_THAT(match.host.parted, IsEmpty());

    match.guest.say(Delivery::Reliable, "buy");
    match.guest.endpoint->flush();
    tap.inner->send(tap.last_peer, Delivery::Reliable, tap.last_sent);
    match.run(20ms);
    EXPECT_EQ(std::ranges::count(match.host.messages, "buy"), 1);
}

TEST(MatchKey, AReplayedConnectionIsRejected) {
    std::vector<Bytes> overheard;
    KeyedMatch match;
    match.open();
    match.guest.tap->spoil = [&](const Bytes& packet) { overheard.push_back(packet); };
    match.run(100ms);
    const std::unique_ptr<Link> copycat = match.network.dial();
    const PeerId host = copycat->receive({}).value().peer;
    for (std::size_t step = 0; step < 3; ++step) copycat->send(host, Delivery::Reliable, overheard.at(step));
    match.run(100ms);
    EXPECT_EQ(match.host.peers.size(), 1U);
    EXPECT_THAT(match.log.take(), ElementsAre(mentions("match key differs")));
}

TEST(Endpoint, PacketNumbersWrapAndDoublesAreDropped) {
    KeyedMatch match;
    match.meet({.duplication = 0.05F, .reordering = 0.05F});
    for (int number = 0; number < 70'000; ++number) {
        match.host.say(Delivery::Unreliable, "");
        if (number % 50 == 0) match.run(10ms);
    }
    match.run(200ms);
    EXPECT_EQ(match.guest.messages.size(), 70'000U);
}

TEST(Endpoint, LongMessagesArriveWholeAndInOrderOverABadLink) {
    KeyedMatch match;
    match.meet({.lag = 0.1F, .jitter = 0.03F, .loss = 0.2F, .duplication = 0.1F, .reordering = 0.1F});
    std::vector<std::string> sent;
    for (const std::size_t size : {0U, 1U, 1169U, 1170U, 1171U, 2340U, 300'000U, 5U}) {
        std::string& text = sent.emplace_back(size, ' ');
        for (std::size_t place = 0; place < size; ++place) text[place] = static_cast<char>(place % 251);
        match.host.say(Delivery::Reliable, text);
    }
    EXPECT_GT(match.host.endpoint->backlog(match.host.peers[0]), 300'000U);
    match.run(4s);
    EXPECT_EQ(match.guest.messages, sent);
    EXPECT_EQ(match.host.endpoint->backlog(match.host.peers[0]), 0U);
}

TEST(Endpoint, MeasuresTheRoundTripTheLossAndTheBytes) {
    Match match;
    match.meet({.lag = 0.2F, .loss = 0.2F});
    const PeerStatus before = match.host.endpoint->status(match.host.peers[0]);
    for (int step = 0; step < 1000; ++step) {
        match.host.say(Delivery::Unreliable, "seven b");
        match.run(10ms);
    }
    const PeerStatus guests = match.guest.endpoint->status(match.guest.peers[0]);
    EXPECT_NEAR(guests.round_trip, 0.21, 0.02);
    EXPECT_NEAR(guests.loss, 0.2, 0.07);
    const PeerStatus after = match.host.endpoint->status(match.host.peers[0]);
    EXPECT_NEAR(after.round_trip, 0.21, 0.02);
    // Four heartbeats a second are the rest.
    EXPECT_NEAR(after.bytes_sent - before.bytes_sent, 1000 * 50 + 40 * 49, 40 * 2);
}

TEST(Endpoint, SilenceIsALossAfterWhichAGuestCanCallAgain) {
    Match match;
    match.meet();
    match.run(20s);
    match.network.cut(0);
    match.run(4700ms);
    EXPECT_TRUE(match.host.lost.empty() && match.guest.lost.empty());
    match.run(400ms);
    EXPECT_THAT(match.host.lost, ElementsAre(mentions("5 seconds")));
    EXPECT_EQ(match.guest.lost.size(), 1U);
    match.guest.endpoint->redial();
    match.run(1s);
    match.network.mend(0);
    match.run(1s);
    EXPECT_EQ(match.host.peers.size(), 2U);
}

TEST(Endpoint, AGuestWaitsForItsHostAndThenGivesUp) {
    Match early;
    early.guest.open(early.network.dial(), Side::Guest);
    early.run(3s);
    early.host.open(early.network.listen(), Side::Host);
    early.run(1s);
    EXPECT_EQ(early.guest.peers.size(), 1U);

    Match alone;
    alone.guest.open(alone.network.dial(), Side::Guest);
    alone.run(20s);
    EXPECT_THAT(alone.guest.lost, ElementsAre(mentions("did not answer")));
}

TEST(Endpoint, AGoodbyeFollowsTheLastMessageAndCannotForgeALogLine) {
    Match match;
    match.meet({.lag = 0.1F, .loss = 0.3F});
    match.host.say(Delivery::Reliable, std::string(200'000, 'x'));
    match.host.endpoint->drop(match.host.peers[0], "full\n\x1b[2J");
    match.run(3s);
    EXPECT_EQ(match.guest.messages.size(), 1U);
    EXPECT_THAT(match.guest.parted, ElementsAre("full  [2J"));
    EXPECT_TRUE(match.host.parted.empty() && match.host.lost.empty());
}

TEST(Endpoint, AGuestThatBreaksALimitIsDroppedAndTheOthersPlayOn) {
    const auto repeat = [](int count, Delivery delivery, const Bytes& packet) {
        return [=](Machine& guest) {
            for (int sent = 0; sent < count; ++sent) guest.tap->inner->send(guest.tap->last_peer, delivery, packet);
        };
    };
    const std::pair<const char*, std::function<void(Machine&)>> offences[] = {
        {"2000 packets a second", repeat(4001, Delivery::Unreliable, Bytes(3))},
        {"262144 bytes a second", repeat(450, Delivery::Unreliable, Bytes(1200))},
        {"limit of 65536 bytes", repeat(57, Delivery::Reliable, Bytes(1171, std::byte{1}))},
        {"no known kind", repeat(1, Delivery::Reliable, Bytes(9, std::byte{200}))},
        {"no place in a match", repeat(1, Delivery::Reliable, Bytes(9, std::byte{4}))},
        {"byte", repeat(1, Delivery::Unreliable, Bytes(1))},
    };
    for (const auto& [reason, offend] : offences) {
        Match match;
        match.meet();
        Machine& other = match.others.emplace_back();
        other.open(match.network.dial(), Side::Guest);
        match.run(100ms);
        offend(match.guest);
        other.say(Delivery::Reliable, "still here");
        match.run(100ms);
        EXPECT_THAT(match.host.parted, ElementsAre(mentions(reason)));
        EXPECT_EQ(match.guest.parted, match.host.parted);
        EXPECT_THAT(match.host.messages, ElementsAre("still here"));
    }
}

TEST(Endpoint, AStrangerCannotKeepAPlaceOrFillTheLog) {
    Match match;
    match.meet();
    std::vector<std::unique_ptr<Link>> strangers(100);
    for (auto& stranger : strangers) stranger = match.network.dial();
    match.run(6s);
    for (const auto& stranger : strangers) {
        EXPECT_EQ(stranger->receive({}).value().kind, LinkEvent::Kind::Connected);
        EXPECT_EQ(stranger->receive({}).value().kind, LinkEvent::Kind::Disconnected);
    }
    EXPECT_EQ(match.log.take().size(), 10U);
    EXPECT_THAT(match.host.lost, IsEmpty());
}

TEST(Endpoint, RefusesMisuse) {
    Match match;
    match.meet();
    EXPECT_THAT(error_from([&] { match.host.say(Delivery::Unreliable, std::string(1171, ' ')); }),
                mentions("1171", "1170"));
    EXPECT_THAT(error_from([&] { match.guest.say(Delivery::Reliable, std::string(65'537, ' ')); }), mentions("65536"));
    Machine hasty;
    hasty.options.timeout = 0;
    EXPECT_THAT(error_from([&] { hasty.open(match.network.dial(), Side::Guest); }), mentions("timeout"));
}

} // namespace
