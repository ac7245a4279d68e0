#include "enet_screen.hpp"
#include "packet_size.hpp"

#include <weft/net/udp.hpp>

#include <enet/enet.h>
#include <enet/time.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <map>
#include <system_error>

namespace weft::net {
namespace {

constexpr std::size_t most_connections = 256;
constexpr std::size_t most_connections_an_address = 128;
/// What one peer's packets may take while they wait for an earlier one. Beyond it ENet takes nothing more from that
/// peer, not even the packet that they wait for, so a sender must keep its `backlog` below this.
constexpr std::size_t most_waiting_bytes_of_a_guest = std::size_t{256} << 10U;
constexpr std::size_t most_waiting_bytes_of_a_host = std::size_t{8} << 20U;
/// Each round reads up to 256 datagrams. The rest wait for the next frame, so that no flood can stop a game.
constexpr int most_socket_rounds = 64;
constexpr int socket_buffer_bytes = 1 << 20;

// In milliseconds. Sessions time a live connection out by themselves.
constexpr enet_uint32 patience_while_connected = 24 * 3600 * 1000;
constexpr enet_uint32 patience_while_opening_or_closing = 5000;
constexpr enet_uint32 enet_ping_interval = 2000;
constexpr enet_uint32 resend_interval = 250; ///< The longest, unless the round trip needs more.
constexpr enet_uint32 linger_on_exit = 200;

struct EnetDeleter {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
    void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
};
using OwnedHost = std::unique_ptr<ENetHost, EnetDeleter>;

/// What an `ENetPeer`'s `data` points to while it is in use.
struct UdpPeer {
    ENetPeer* enet = nullptr;
    PeerId id{};
    bool misbehaved = false;
    std::uintptr_t reliable_bytes_sent = 0; ///< Each reliable packet has the count before it as its `userData`.
};

/// Returns 1 to keep the datagram from ENet.
int ENET_CALLBACK intercept_datagram(ENetHost* host, ENetEvent* /*event*/) {
    const detail::Screening found =
        detail::screen_datagram(std::as_bytes(std::span(host->receivedData, host->receivedDataLength)));
    if (found.acceptable) return 0;
    if (found.slot && *found.slot < host->peerCount) {
        const ENetPeer& peer = host->peers[*found.slot];
        if (peer.data != nullptr && peer.address.host == host->receivedAddress.host &&
            peer.address.port == host->receivedAddress.port)
            static_cast<UdpPeer*>(peer.data)->misbehaved = true;
    }
    return 1;
}

/// Where the first of the reliable packets among them starts, in all that were sent to their peer.
std::uintptr_t earliest_start(const ENetList& commands, std::uintptr_t otherwise) {
    for (const ENetListNode* node = commands.sentinel.next; node != &commands.sentinel; node = node->next) {
        const ENetPacket* packet = reinterpret_cast<const ENetOutgoingCommand*>(node)->packet;
        if (packet != nullptr && (packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0)
            otherwise = std::min(otherwise, std::bit_cast<std::uintptr_t>(packet->userData));
    }
    return otherwise;
}

/// ENet doubles its wait each time that a packet is lost, so that three or four losses would outlast a timeout.
void hasten_resends(ENetPeer& peer) {
    const bool measured = peer.lastReceiveTime != 0;
    const enet_uint32 longest = std::max(measured ? peer.roundTripTime * 3 / 2 : peer.roundTripTime, resend_interval);
    ENetList& sent = peer.sentReliableCommands;
    for (ENetListNode* node = sent.sentinel.next; node != &sent.sentinel; node = node->next) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        command.roundTripTimeout = std::min(command.roundTripTimeout, longest);
        const enet_uint32 due = command.sentTime + command.roundTripTimeout;
        if (ENET_TIME_LESS(due, peer.nextTimeout)) peer.nextTimeout = due;
    }
}

void set_patience(ENetPeer& peer, enet_uint32 milliseconds) {
    enet_peer_timeout(&peer, 0, milliseconds, milliseconds);
}

class UdpLink final : public Link {
public:
    /// A guest's has the address of its host.
    UdpLink(OwnedHost host, std::optional<ENetAddress> remote) : host_(std::move(host)), remote_(remote) {
        host_->maximumPacketSize = max_packet_bytes;
        host_->maximumWaitingData = remote_ ? most_waiting_bytes_of_a_host : most_waiting_bytes_of_a_guest;
        host_->duplicatePeers = most_connections_an_address;
        host_->intercept = intercept_datagram;
        enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
        redial();
    }

    /// Waits a moment for its last words to arrive.
    ~UdpLink() override {
        while (!peers_.empty()) disconnect(peers_.begin()->first);
        const auto closing = [](const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECT_LATER; };
        const enet_uint32 began = enet_time_get();
        while (std::ranges::any_of(slots(), closing) && enet_time_get() - began < linger_on_exit)
            if (ENetEvent event; enet_host_service(host_.get(), &event, 2) > 0) enet_packet_destroy(event.packet);
        enet_host_flush(host_.get());
    }

    std::optional<LinkEvent> receive(Instant /*now*/) override {
        for (ENetEvent event; next_event(event);)
            if (std::optional<LinkEvent> heard = translate(event)) return heard;
        for (auto& [id, peer] : peers_) {
            if (!peer.misbehaved) continue;
            const LinkEvent gone{LinkEvent::Kind::Disconnected, id};
            enet_peer_disconnect_now(forget(gone.peer), 0);
            return gone;
        }
        for (ENetPeer& peer : slots()) {
            if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
                set_patience(peer, patience_while_opening_or_closing);
            hasten_resends(peer);
        }
        rounds_ = 0;
        return std::nullopt;
    }

    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) override {
        detail::check_packet_size(bytes);
        const auto found = peers_.find(peer);
        if (found == peers_.end()) return;
        const enet_uint32 flags =
            delivery == Delivery::Reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
        if (packet == nullptr) throw std::bad_alloc();
        packet->userData = std::bit_cast<void*>(found->second.reliable_bytes_sent);
        if (delivery == Delivery::Reliable) found->second.reliable_bytes_sent += bytes.size();
        if (enet_peer_send(found->second.enet, 0, packet) != 0) enet_packet_destroy(packet);
    }

    void flush() override { enet_host_flush(host_.get()); }

    void disconnect(PeerId peer) override {
        if (!peers_.contains(peer)) return;
        ENetPeer* closing = forget(peer);
        set_patience(*closing, patience_while_opening_or_closing);
        enet_peer_disconnect_later(closing, 0);
    }

    void redial() override {
        if (!remote_) return;
        ENetPeer& slot = slots().front();
        if (!peers_.empty() && slot.state != ENET_PEER_STATE_CONNECTING) return;
        if (!peers_.empty()) forget(peers_.begin()->first);
        enet_peer_disconnect_now(&slot, 0);
        if (enet_host_connect(host_.get(), &*remote_, 1, 0) == nullptr) throw std::bad_alloc();
        set_patience(slot, patience_while_opening_or_closing);
        adopt(slot);
    }

    [[nodiscard]] std::size_t backlog(PeerId peer) const override {
        const auto found = peers_.find(peer);
        if (found == peers_.end()) return 0;
        const ENetPeer& enet = *found->second.enet;
        const std::uintptr_t sent = found->second.reliable_bytes_sent;
        return sent - earliest_start(enet.outgoingCommands, earliest_start(enet.sentReliableCommands, sent));
    }

private:
    [[nodiscard]] std::span<ENetPeer> slots() const { return {host_->peers, host_->peerCount}; }

    bool next_event(ENetEvent& event) {
        if (enet_host_check_events(host_.get(), &event) > 0) return true;
        while (rounds_ < most_socket_rounds) {
            ++rounds_;
            const enet_uint32 before = host_->totalReceivedPackets;
            // A datagram too long for its buffer is an error to ENet, but no reason to stop reading.
            const int outcome = enet_host_service(host_.get(), &event, 0);
            if (outcome > 0) return true;
            if (outcome == 0 && host_->totalReceivedPackets == before) break;
        }
        return false;
    }

    std::optional<LinkEvent> translate(const ENetEvent& event) {
        packet_.reset(event.packet);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            if (event.peer->data == nullptr && remote_) {
                // A guest takes no calls.
                enet_peer_disconnect_now(event.peer, 0);
                return std::nullopt;
            }
            if (event.peer->data == nullptr) adopt(*event.peer);
            set_patience(*event.peer, patience_while_connected);
            enet_peer_ping_interval(event.peer, enet_ping_interval);
            // ENet would drop packets whenever a slow frame lengthened the round trip. Sessions keep their own budgets.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        }
        const auto* peer = static_cast<const UdpPeer*>(event.peer->data);
        if (peer == nullptr) return std::nullopt;
        const PeerId id = peer->id;
        if (event.type == ENET_EVENT_TYPE_CONNECT) return LinkEvent{LinkEvent::Kind::Connected, id};
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            forget(id);
            return LinkEvent{LinkEvent::Kind::Disconnected, id};
        }
        const bool reliable = (packet_->flags & ENET_PACKET_FLAG_RELIABLE) != 0;
        return LinkEvent{LinkEvent::Kind::Packet, id, reliable ? Delivery::Reliable : Delivery::Unreliable,
                         std::as_bytes(std::span(packet_->data, packet_->dataLength))};
    }

    void adopt(ENetPeer& enet) {
        const PeerId id{++connections_};
        enet.data = &(peers_[id] = {&enet, id});
    }

    ENetPeer* forget(PeerId id) {
        ENetPeer* enet = peers_.extract(id).mapped().enet;
        enet->data = nullptr;
        return enet;
    }

    OwnedHost host_;
    std::optional<ENetAddress> remote_;
    std::map<PeerId, UdpPeer> peers_;
    std::unique_ptr<ENetPacket, EnetDeleter> packet_;
    std::uint32_t connections_ = 0;
    int rounds_ = 0;
};

Result<ENetAddress> look_up(const Address& address) {
    static const bool enet_started = enet_initialize() == 0;
    if (!enet_started) return Error("the network cannot be started");
    ENetAddress found{ENET_HOST_ANY, address.port};
    if (!address.host.empty() && enet_address_set_host(&found, address.host.c_str()) != 0)
        return Error(concat("there is no IPv4 address for '", address.host, '\''));
    return found;
}

std::string socket_failure() {
    return std::generic_category().message(errno);
}

} // namespace

Result<HostLink> listen(const Address& address) {
    const Result<ENetAddress> local = look_up(address);
    if (!local) return local.error();
    OwnedHost host(enet_host_create(&*local, most_connections, 1, 0, 0));
    if (!host) {
        const std::string cause = socket_failure();
        return Error(concat("cannot listen on UDP port ", address.port, address.host.empty() ? "" : " of ",
                            address.host, ": ", cause));
    }
    const std::uint16_t port = host->address.port;
    return HostLink{std::make_unique<UdpLink>(std::move(host), std::nullopt), port};
}

Result<std::unique_ptr<Link>> dial(const Address& address) {
    if (address.host.empty() || address.port == 0) return Error("a guest needs its host's name and port");
    const Result<ENetAddress> remote = look_up(address);
    if (!remote) return remote.error();
    // A guest of its own machine is not to be reached from any other.
    const bool loopback = ENET_NET_TO_HOST_32(remote->host) >> 24U == 127;
    const ENetAddress local{remote->host, ENET_PORT_ANY};
    OwnedHost host(enet_host_create(loopback ? &local : nullptr, 1, 1, 0, 0));
    if (!host) return Error(concat("cannot open a UDP socket: ", socket_failure()));
    return std::unique_ptr<Link>(std::make_unique<UdpLink>(std::move(host), *remote));
}

} // namespace weft::net
