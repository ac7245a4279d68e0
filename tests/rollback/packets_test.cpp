#include "match.hpp"

#include <net/endpoint.hpp>
#include <net/input/roster.hpp>
#include <net/rollback/packets.hpp>
#include <support/captured_warnings.hpp>
#include <support/errors.hpp>

#include <weft/core/random.hpp>

namespace duel {
namespace {

namespace detail = weft::net::detail;
using detail::PeerEvent, detail::RollbackPacket;
using support::mentions;
using weft::ByteReader, weft::ByteWriter, weft::TickInput;

constexpr const char* model = "rollback at 60 ticks a second";

/// A peer that passes the handshake, and then says what it is told to.
struct Puppet {
    Puppet(Match& match, std::unique_ptr<weft::net::Link> link, detail::Side side)
        : in(&match), endpoint(std::move(link), side, machine.simulation, match.options.session, model) {}

    void run(int frames) {
        for (; frames > 0; --frames) {
            in->run(1);
            while (const std::optional<PeerEvent> event = endpoint.receive(in->now())) {
                peer = event->peer;
                if (event->kind == PeerEvent::Kind::Parted) goodbye = event->reason;
            }
            endpoint.flush();
        }
    }

    void say(const ByteWriter& packet) {
        endpoint.send(peer, weft::net::Delivery::Reliable, packet.bytes());
        run(20);
    }

    Match* in;
    Machine machine{1};
    detail::Endpoint endpoint;
    weft::net::PeerId peer{};
    std::string goodbye;
};

ByteWriter packet_of(RollbackPacket kind, std::initializer_list<std::uint8_t> bytes) {
    ByteWriter packet;
    detail::begin_packet(packet, kind);
    for (const std::uint8_t byte : bytes) packet.write(byte);
    return packet;
}

/// From a guest that came in at tick 0, and has heard nothing.
ByteWriter inputs_with(const detail::InputRules& rules, const TickInput& input, Tick first = 0) {
    ByteWriter packet = packet_of(RollbackPacket::GuestInputs, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    detail::write_near_tick(packet, 0, first);
    packet.write(std::uint8_t{1});
    rules.write(packet, {}, {&input, 1});
    return packet;
}

TEST(InputCodec, GivesBackAnyRunOfInput) {
    Machine machine(1);
    const detail::InputRules rules(machine.simulation);
    detail::LocalInput local;
    weft::Random random;
    const auto axis = [&] {
        return random.pick(std::array{0, 0, 1, -1, 1024, INT_MAX, INT_MIN, random.range(-99, 99)});
    };
    std::vector<TickInput> ticks(1);
    for (int tick = 0; tick < 2000; ++tick) {
        TickInput input{.actions = ticks.back().actions};
        if (random.chance(0.1F)) input.actions.clear();
        for (int changes = random.range(0, 3); changes > 0; --changes) {
            const auto which = static_cast<std::uint8_t>(random.pick(std::array{0, 1, 2, 31, 63}));
            input.actions.push_back({0, which, random.chance(0.5F), random.chance(0.2F), {axis(), axis()}});
        }
        if (random.chance(0.1F)) input.messages.assign(2, buy(tick));
        ticks.push_back(local.take(rules, input).value());
    }

    std::vector<TickInput> read;
    for (std::size_t first = 1, count = 0; first + count <= ticks.size(); first += count++) {
        ByteWriter writer;
        const auto run = std::span(ticks).subspan(first, count);
        rules.write(writer, ticks[first - 1], run);
        std::size_t bound = 0;
        for (std::size_t tick = first; tick < first + count; ++tick)
            bound += detail::coded_size_bound(ticks[tick - 1], ticks[tick]);
        EXPECT_LE(writer.bytes().size(), bound);
        ByteReader reader(writer.bytes());
        rules.read(reader, ticks[first - 1], count, read);
        ASSERT_TRUE(std::ranges::equal(read, run)) << first;
        EXPECT_EQ(reader.remaining(), 0U);
    }
}

TEST(InputCodec, TakesABitForATickThatIsUnchanged) {
    Machine machine(1);
    const std::vector<TickInput> ticks(80, {.actions = {action(Action::Move, {700, -700}, true)}});
    ByteWriter writer;
    detail::InputRules(machine.simulation).write(writer, ticks[0], ticks);
    EXPECT_EQ(writer.bytes().size(), 10U);
}

TEST(InputRules, RelabelWhatIsGoodAndRefuseWhatWouldFailATickOrIsTheEngines) {
    Machine machine(1);
    const detail::InputRules rules(machine.simulation);
    TickInput good{.actions = {action(Action::Fire, {}, true)}, .messages = {buy(3)}};
    ASSERT_TRUE(rules.vet(good, 5));
    EXPECT_EQ(good.actions[0].player, 5);
    EXPECT_EQ(good.messages[0].player, 5);

    const auto refusal = [&](TickInput input) { return support::error_from([&] { rules.vet(input, 1).value(); }); };
    weft::Message boastful = buy(1);
    boastful.bytes.back() = std::byte{0xff};
    boastful.bytes.insert(boastful.bytes.end(), {std::byte{0xff}, std::byte{0x7f}});
    EXPECT_THAT(refusal({.actions = {{.action = 64}}}), mentions("no action 64"));
    EXPECT_THAT(refusal({.messages = {detail::roster_message(1)}}), mentions("no player may send"));
    EXPECT_THAT(refusal({.messages = {{.type = "weft::Edit"}}}), mentions("no player may send"));
    EXPECT_THAT(refusal({.messages = {{.type = "duel::Shot"}}}), mentions("has no reader"));
    EXPECT_THAT(refusal({.messages = {{.type = "duel::Buy"}}}), mentions("is damaged"));
    EXPECT_THAT(refusal({.messages = {boastful}}), mentions("is damaged", "2097151 elements"));
    EXPECT_THAT(refusal({.messages = std::vector(33, buy(1))}), mentions("33 messages"));
}

TEST(BadPackets, DropTheGuestWithAReasonAndTheOthersPlayOn) {
    const support::CapturedWarnings warnings;
    Machine sample(1);
    const detail::InputRules rules(sample.simulation);
    ByteWriter too_long = inputs_with(rules, {});
    too_long.write(std::uint8_t{0});
    const std::pair<ByteWriter, const char*> cases[] = {
        {{}, "bad packet"},
        {packet_of(RollbackPacket::Welcome, {}), "not expected"},
        {packet_of(RollbackPacket::Hello, {0, 0, 0, 0, 0, 0, 0, 0}), "not expected"},
        {packet_of(RollbackPacket::Verdict, {0}), "not expected"},
        {packet_of(RollbackPacket::GuestInputs, {0, 1}), "bad packet"},
        {packet_of(RollbackPacket::GuestInputs, {0, 1, 100}), "never sent"},
        {inputs_with(rules, {}, 5000), "too far ahead"},
        {inputs_with(rules, {.messages = {{.type = "duel::Buy"}}}, 1), "duel::Buy is damaged"},
        {too_long, "bytes after its end"},
    };
    for (const auto& [packet, reason] : cases) {
        Match match;
        match.options.session.wait_for = 2;
        match.host();
        Puppet guest(match, match.dial(), detail::Side::Guest);
        guest.run(20);
        guest.say(packet_of(RollbackPacket::Hello, {0, 0, 0, 0, 0, 0, 0, 0}));
        guest.say(inputs_with(rules, {}));
        ASSERT_EQ(guest.goodbye, "");
        guest.say(packet);
        EXPECT_THAT(guest.goodbye, mentions(reason));
        match.join();
        EXPECT_TRUE(match.ends_alike_at(10));
    }
}

TEST(BadPackets, AGuestThatNeverAsksForASeatIsDropped) {
    const support::CapturedWarnings warnings;
    Match match;
    match.options.session.timeout = 1;
    match.host();
    Puppet guest(match, match.dial(), detail::Side::Guest);
    guest.run(90);
    EXPECT_THAT(guest.goodbye, mentions("took too long"));
}

TEST(BadPackets, FromTheHostEndTheGuestsMatchAndLeaveItsWorld) {
    ByteWriter no_world = packet_of(RollbackPacket::Welcome, {1});
    std::ignore = no_world.extend(40);
    const std::pair<ByteWriter, const char*> cases[] = {
        {packet_of(RollbackPacket::HostInputs, {0, 0, 0, 0, 0}), "not expected"},
        {packet_of(RollbackPacket::Welcome, {8}), "no seat 8"},
        {packet_of(RollbackPacket::Welcome, {0}), "no seat 0"},
        {packet_of(RollbackPacket::Welcome, {detail::host_has_no_seat + 8}), "no seat 8"},
        {no_world, "the host's world"},
    };
    for (const auto& [packet, reason] : cases) {
        Match match;
        Puppet host(match, match.network.listen(), detail::Side::Host);
        const Machine& guest = match.join();
        host.run(20);
        host.say(packet);
        EXPECT_THAT(guest.error, mentions("what the host sent", reason));
        EXPECT_FALSE(guest.simulation.started());
    }
}

} // namespace
} // namespace duel
