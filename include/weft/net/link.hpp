#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace weft::net {

/// Since any fixed moment. Netcode reads no clock, so a test can run an hour in a second.
using Instant = std::chrono::microseconds;

/// The other end of one connection. A link never gives the same one twice.
enum class PeerId : std::uint32_t {};

enum class Delivery : std::uint8_t {
    Unreliable, ///< It may be lost, late or doubled.
    Reliable,   ///< It arrives once, and in order with the other reliable ones.
};

/// So that no packet is ever split on its way.
inline constexpr std::size_t max_packet_bytes = 1200;
/// What IPv4, UDP and ENet add to a packet that travels alone.
inline constexpr std::size_t packet_overhead_bytes = 40;

struct LinkEvent {
    enum class Kind : std::uint8_t { Connected, Packet, Disconnected };

    Kind kind = Kind::Packet;
    PeerId peer{};
    Delivery delivery = Delivery::Unreliable;
    std::span<const std::byte> bytes; ///< Until the next `receive`.
};

/// Carries packets between a host and its guests, and knows nothing of what they hold. A guest's link has one peer.
/// Derive from it to play over something else, such as a store's relay. No call blocks.
class Link {
public:
    Link() = default;
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    virtual ~Link() = default;

    /// The next thing that has happened, if any. A guest whose host does not answer hears `Disconnected` alone.
    [[nodiscard]] virtual std::optional<LinkEvent> receive(Instant now) = 0;
    /// At most `max_packet_bytes`. Does nothing for a peer that has gone.
    virtual void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) = 0;
    /// Puts what was sent on its way.
    virtual void flush() = 0;
    /// Hangs up after the reliable packets already sent. Nothing more is heard of that peer.
    virtual void disconnect(PeerId peer) = 0;
    /// For a guest that has lost its host: calls it again. Otherwise it does nothing.
    virtual void redial() = 0;
    /// The bytes of reliable packets, from the first that the peer is not yet known to have.
    [[nodiscard]] virtual std::size_t backlog(PeerId peer) const = 0;
};

} // namespace weft::net
