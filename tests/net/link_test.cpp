#include "support/errors.hpp"
#include "support/eventually.hpp"

#include <weft/net/test_network.hpp>
#include <weft/net/udp.hpp>

#include <enet/enet.h>

#include <cstring>
#include <numeric>

namespace {

using namespace weft::net;
using namespace std::chrono_literals;
using support::error_from, support::eventually, support::mentions;
using testing::ElementsAre;

/// A link, and all that it has heard.
struct Ear {
    explicit Ear(std::unique_ptr<Link> its_link) : link(std::move(its_link)) {}

    void listen(Instant now = {}) {
        while (const auto event = link->receive(now)) {
            if (event->kind == LinkEvent::Kind::Connected) peers.push_back(event->peer);
            if (event->kind == LinkEvent::Kind::Disconnected) gone.push_back(event->peer);
            if (event->kind != LinkEvent::Kind::Packet) continue;
            int number = 0;
            std::memcpy(&number, event->bytes.data(), sizeof number);
            (event->delivery == Delivery::Reliable ? reliable : unreliable).push_back(number);
            last_arrival = now;
        }
        link->flush();
    }

    void say(Delivery delivery, int number, std::size_t size = sizeof(int)) const {
        std::vector<std::byte> bytes(size);
        std::memcpy(bytes.data(), &number, sizeof number);
        link->send(peers.back(), delivery, bytes);
    }

    std::unique_ptr<Link> link;
    std::vector<PeerId> peers, gone;
    std::vector<int> reliable, unreliable;
    Instant last_arrival{};
};

struct Pair {
    explicit Pair(const Faults& faults = {}) : host(network.listen()), guest(network.dial(faults)) { run(1ms); }

    void run(Instant span) {
        for (const Instant end = now + span; now < end; now += 1ms) {
            guest.listen(now);
            host.listen(now);
        }
    }

    TestNetwork network;
    Ear host, guest;
    Instant now{};
};

std::vector<int> numbers_below(int count) {
    std::vector<int> numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Ear heard_after_a_thousand(const Faults& faults, Delivery delivery) {
    Pair pair(faults);
    for (int number = 0; number < 1000; ++number) {
        pair.guest.say(delivery, number);
        pair.run(1ms);
    }
    pair.run(5s);
    return std::move(pair.host);
}

TEST(TestNetwork, LagIsHalfEachWay) {
    Pair pair({.lag = 0.1F});
    pair.guest.say(Delivery::Unreliable, 1);
    pair.host.say(Delivery::Reliable, 2);
    pair.run(200ms);
    EXPECT_EQ(pair.host.last_arrival, 50ms);
    EXPECT_EQ(pair.guest.last_arrival, 51ms);
}

TEST(TestNetwork, EachFaultHappensAsOftenAsItIsAskedFor) {
    EXPECT_EQ(heard_after_a_thousand({}, Delivery::Unreliable).unreliable, numbers_below(1000));
    EXPECT_NEAR(heard_after_a_thousand({.loss = 0.2F}, Delivery::Unreliable).unreliable.size(), 800, 40);
    EXPECT_NEAR(heard_after_a_thousand({.duplication = 0.1F}, Delivery::Unreliable).unreliable.size(), 1100, 30);
    for (const Faults& faults : {Faults{.jitter = 0.02F}, Faults{.reordering = 0.1F}}) {
        std::vector<int> heard = heard_after_a_thousand(faults, Delivery::Unreliable).unreliable;
        EXPECT_FALSE(std::ranges::is_sorted(heard));
        std::ranges::sort(heard);
        EXPECT_EQ(heard, numbers_below(1000));
    }
}

TEST(TestNetwork, TheSeedDecidesTheFaults) {
    const auto heard = [](std::uint64_t seed) {
        return heard_after_a_thousand({.jitter = 0.02F, .loss = 0.2F, .seed = seed}, Delivery::Unreliable).unreliable;
    };
    EXPECT_EQ(heard(1), heard(1));
    EXPECT_NE(heard(1), heard(2));
}

TEST(TestNetwork, ReliablePacketsComeOnceAndInOrderWhateverTheFaults) {
    EXPECT_EQ(heard_after_a_thousand({0.2F, 0.05F, 0.3F, 0.3F, 0.3F}, Delivery::Reliable).reliable,
              numbers_below(1000));
}

TEST(TestNetwork, HangingUpFollowsWhatWasSentAndEndsWhatIsHeard) {
    Pair pair({.lag = 0.1F, .loss = 0.5F});
    pair.guest.say(Delivery::Reliable, 7);
    pair.guest.link->disconnect(pair.guest.peers[0]);
    pair.host.say(Delivery::Reliable, 8);
    pair.run(3s);
    EXPECT_THAT(pair.host.reliable, ElementsAre(7));
    EXPECT_EQ(pair.host.gone, pair.host.peers);
    EXPECT_TRUE(pair.guest.reliable.empty() && pair.guest.gone.empty());

    pair.guest.link->redial();
    pair.run(1ms);
    ASSERT_EQ(pair.host.peers.size(), 2U);
    EXPECT_NE(pair.host.peers[0], pair.host.peers[1]);
}

TEST(TestNetwork, ACutLosesUnreliablePacketsAndHoldsTheRest) {
    Pair pair;
    pair.network.cut(0);
    pair.guest.say(Delivery::Reliable, 1);
    pair.guest.say(Delivery::Unreliable, 2);
    pair.run(10ms);
    EXPECT_TRUE(pair.host.reliable.empty() && pair.host.gone.empty());
    pair.network.mend(0);
    pair.run(10ms);
    EXPECT_THAT(pair.host.reliable, ElementsAre(1));
    EXPECT_TRUE(pair.host.unreliable.empty());
}

TEST(TestNetwork, RefusesMisuse) {
    Pair pair;
    EXPECT_THAT(error_from([&] { (void)pair.network.listen(); }), mentions("host already"));
    EXPECT_THAT(error_from([&] { (void)pair.network.dial({.loss = 20}); }), mentions("Faults::loss", "0 to 1", "20"));
    EXPECT_THAT(error_from([&] { pair.network.cut(9); }), mentions("no guest 9"));
    EXPECT_THAT(error_from([&] { pair.guest.say(Delivery::Reliable, 1, 1201); }), mentions("1200", "1201"));
}

TEST(Address, IsAHostAndAPort) {
    const Address address = parse_address("localhost:7777").value();
    EXPECT_EQ(address.host, "localhost");
    EXPECT_EQ(address.port, 7777);
    for (const char* text : {"", "host", ":7777", "host:", "host:0", "host:65536", "host:-1", "host:7x", "[::1]:7777"})
        EXPECT_THAT(error_from([&] { (void)parse_address(text).value(); }), mentions(text, "HOST:PORT"));
}

class Udp : public testing::Test {
protected:
    template <class Condition>
    bool until(const Condition& condition) {
        return eventually([&] {
            guest.listen();
            host.listen();
            if (raw != nullptr)
                for (ENetEvent event; enet_host_service(raw, &event, 0) > 0;) enet_packet_destroy(event.packet);
            return condition();
        });
    }

    void SetUp() override {
        ASSERT_TRUE(until([&] { return host.peers.size() == 1 && guest.peers.size() == 1; }));
    }

    void TearDown() override {
        if (raw != nullptr) enet_host_destroy(raw);
    }

    /// One who speaks ENet, but not as a Weft link does.
    ENetPeer* connect_raw() {
        ENetAddress address{0, 0};
        enet_address_set_host_ip(&address, "127.0.0.1");
        raw = enet_host_create(&address, 1, 1, 0, 0);
        address.port = listener.port;
        ENetPeer* peer = enet_host_connect(raw, &address, 1, 0);
        EXPECT_TRUE(until([&] { return host.peers.size() == 2; }));
        return peer;
    }

    /// Has that one lose every datagram with `doomed` in it.
    void lose_the_doomed() {
        losses = 0;
        raw->intercept = [](ENetHost* self, ENetEvent*) {
            const bool lost = memmem(self->receivedData, self->receivedDataLength, &doomed, sizeof doomed) != nullptr;
            losses += lost ? 1 : 0;
            return lost ? 1 : 0;
        };
    }

    void expect_the_guest_plays_on() {
        guest.say(Delivery::Reliable, 5);
        EXPECT_TRUE(until([&] { return !host.reliable.empty(); }));
        EXPECT_THAT(host.reliable, ElementsAre(5));
    }

    static constexpr int doomed = 0x600DF00D;
    static inline int losses = 0;

    HostLink listener = weft::net::listen({"127.0.0.1", 0}).value();
    Ear host{std::move(listener.link)};
    Ear guest{dial({"127.0.0.1", listener.port}).value()};
    ENetHost* raw = nullptr;
};

TEST_F(Udp, CarriesBothKindsOfPacketBothWays) {
    for (int number = 0; number < 200; ++number) host.say(Delivery::Reliable, number, max_packet_bytes);
    EXPECT_EQ(host.link->backlog(host.peers[0]), 200 * max_packet_bytes);
    guest.say(Delivery::Unreliable, 3, max_packet_bytes);
    ASSERT_TRUE(until([&] { return host.link->backlog(host.peers[0]) == 0 && !host.unreliable.empty(); }));
    EXPECT_EQ(guest.reliable, numbers_below(200));
    EXPECT_THAT(host.unreliable, ElementsAre(3));
}

// Or else a sender would go on until the other end had no room left, not even for the packet that it waits for.
TEST_F(Udp, TheBacklogCountsAllThatWaitsBehindALostPacket) {
    const ENetPeer* peer = connect_raw();
    lose_the_doomed();
    for (int number = 0; number < 30; ++number)
        host.say(Delivery::Reliable, number == 10 ? doomed : number, max_packet_bytes);
    ASSERT_TRUE(until([&] { return peer->totalWaitingData == 19 * max_packet_bytes && losses >= 2; }));
    EXPECT_EQ(host.link->backlog(host.peers[1]), 20 * max_packet_bytes);
    raw->intercept = nullptr;
    EXPECT_TRUE(until([&] { return host.link->backlog(host.peers[1]) == 0; }));
}

TEST_F(Udp, APacketIsSentAgainAsSoonAfterManyLossesAsAfterAFew) {
    connect_raw();
    lose_the_doomed();
    host.say(Delivery::Reliable, doomed);
    for (int second = 0; second < 30; ++second) {
        for (int frame = 0; frame < 3; ++frame) until([] { return true; });
        enet_time_set(enet_time_get() + 1000);
    }
    // With a wait that doubled each time, it would be 14 at most.
    EXPECT_GE(losses, 25);
}

TEST_F(Udp, AGuestThatWasHungUpOnHearsTheLastWordsAndCanCallAgain) {
    host.say(Delivery::Reliable, 9);
    host.link->disconnect(host.peers[0]);
    ASSERT_TRUE(until([&] { return !guest.gone.empty(); }));
    EXPECT_THAT(guest.reliable, ElementsAre(9));
    guest.link->redial();
    ASSERT_TRUE(until([&] { return host.peers.size() == 2 && guest.peers.size() == 2; }));
    EXPECT_TRUE(host.gone.empty());
    expect_the_guest_plays_on();
}

TEST_F(Udp, APortInUseIsNamed) {
    const auto second = weft::net::listen({"127.0.0.1", listener.port});
    ASSERT_FALSE(second);
    EXPECT_THAT(second.error().what(), mentions(std::to_string(listener.port), "127.0.0.1", "in use"));
}

TEST_F(Udp, APeerThatSendsTooLongAPacketIsDropped) {
    const std::vector<char> bytes(max_packet_bytes + 1);
    enet_peer_send(connect_raw(), 0, enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
    ASSERT_TRUE(until([&] { return !host.gone.empty(); }));
    EXPECT_THAT(host.gone, ElementsAre(host.peers[1]));
    expect_the_guest_plays_on();
}

TEST_F(Udp, APeerThatSendsFragmentsIsDropped) {
    const std::vector<char> bytes(100'000);
    enet_peer_send(connect_raw(), 0, enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
    ASSERT_TRUE(until([&] { return !host.gone.empty(); }));
    EXPECT_THAT(host.gone, ElementsAre(host.peers[1]));
    expect_the_guest_plays_on();
}

TEST_F(Udp, DatagramsThatAreNotOursHarmNobody) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress address{0, 0};
    enet_address_set_host_ip(&address, "127.0.0.1");
    enet_socket_bind(socket, &address);
    address.port = listener.port;
    for (const std::size_t size : {0U, 1U, 2U, 3U, 7U, 50U, 1400U, 5000U}) {
        // Zeros claim to be from the first peer.
        for (const char fill : {'\0', '\x86', '\xff'}) {
            std::vector<char> bytes(size, fill);
            const ENetBuffer buffer{bytes.data(), bytes.size()};
            enet_socket_send(socket, &address, &buffer, 1);
        }
    }
    enet_socket_destroy(socket);
    expect_the_guest_plays_on();
    EXPECT_TRUE(host.gone.empty());
}

} // namespace
