// Raw packets, towards a host or a guest, with or without a key, before or after the handshake.

#include "common/target.hpp"
#include "net/endpoint.hpp"
#include "net/transport/enet_screen.hpp"

#include <weft/net/test_network.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace {

using namespace weft::net;
using weft::net::detail::Endpoint, weft::net::detail::Side;

struct End {
    End(std::unique_ptr<Link> its_link, Side side, bool keyed)
        : link(its_link.get()), endpoint(std::move(its_link), side, simulation(), {.key = keyed ? "key" : ""}, "fuzz") {
    }

    static weft::Simulation& simulation() {
        static weft::Simulation shared;
        return shared;
    }

    void run(Instant now) {
        while (const std::optional<detail::PeerEvent> event = endpoint.receive(now)) {
            using Kind = detail::PeerEvent::Kind;
            if (event->kind == Kind::Admitted || event->kind == Kind::Message) ++heard;
        }
        endpoint.flush();
    }

    Link* link;
    Endpoint endpoint;
    int heard = 0; ///< Admissions and messages.
};

} // namespace

fuzz::Verdict fuzz::try_input(std::string_view input) {
    std::span<const std::byte> rest = bytes_of(input);
    (void)detail::screen_datagram(rest);
    if (rest.empty()) return Verdict::Refused;

    const auto setup = std::to_integer<unsigned>(rest[0]);
    const bool keyed = (setup & 0xF0U) == 0xF0U;
    TestNetwork network;
    End host(network.listen(), Side::Host, keyed);
    End guest(network.dial(), Side::Guest, keyed);
    End& sender = (setup & 1U) != 0 ? host : guest;
    End& victim = (setup & 1U) != 0 ? guest : host;
    Instant now{};
    // So many honest steps of the handshake come first.
    for (unsigned step = 0; step < (setup >> 1U & 7U); ++step) (step % 2 == 0 ? guest : host).run(now);
    if (&sender == &host && (setup >> 1U & 7U) < 2) (void)host.link->receive(now);

    victim.run(now);
    const int heard_before = victim.heard;
    for (rest = rest.subspan(1); rest.size() > 2;) {
        const auto how = std::to_integer<unsigned>(rest[0]);
        const std::size_t length = std::min(1 + std::to_integer<std::size_t>(rest[1]), rest.size() - 2);
        sender.link->send(PeerId{1}, (how & 1U) != 0 ? Delivery::Unreliable : Delivery::Reliable,
                          rest.subspan(2, length));
        rest = rest.subspan(2 + length);
        now += std::chrono::milliseconds(how & 0xFEU);
        victim.run(now);
    }
    return victim.heard > heard_before ? Verdict::Taken : Verdict::Refused;
}
