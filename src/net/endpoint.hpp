#pragma once

#include <weft/net/session.hpp>

#include <memory>

namespace weft {
class Simulation;
}

namespace weft::net::detail {

enum class Side : std::uint8_t { Host, Guest };

/// The most in one unreliable message.
inline constexpr std::size_t max_datagram_bytes = 1170;
/// The most in one reliable message. Its memory grows only as its bytes arrive.
inline constexpr std::size_t max_guest_message_bytes = std::size_t{64} << 10U;
inline constexpr std::size_t max_host_message_bytes = std::size_t{256} << 20U;
/// What an unreliable message gains on the wire: with a key, 16 more.
inline constexpr std::size_t datagram_overhead_bytes = packet_overhead_bytes + 3;

struct PeerEvent {
    enum class Kind : std::uint8_t {
        Admitted, ///< It has the same protocol, key, game, schema and assets.
        Message,
        Lost,   ///< It fell silent or could not be reached, so a guest may redial.
        Parted, ///< Either end chose to stop.
    };

    Kind kind = Kind::Message;
    PeerId peer{};
    Delivery delivery = Delivery::Unreliable;
    std::span<const std::byte> bytes; ///< Until the next `receive`.
    std::string reason;               ///< Of `Lost` and `Parted`, in words for a player.
};

/// What both models of play stand on. Over any link it shakes hands, encrypts, drops doubled and replayed packets,
/// carries long messages, measures each connection, and hangs up on a peer that floods or is silent. A host hears of
/// admitted guests alone. Unreliable messages can still be lost, or overtake one another and reliable ones.
class Endpoint {
public:
    /// `model` names the kind of session and whatever else both ends must agree on. The simulation must outlive it.
    Endpoint(std::unique_ptr<Link> link, Side side, Simulation& simulation, const SessionOptions& options,
             std::string_view model);
    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;
    /// Says goodbye.
    ~Endpoint();

    /// Call it until it gives nothing.
    [[nodiscard]] std::optional<PeerEvent> receive(Instant now);
    /// Throws for a message past its limit. Does nothing for a peer that has gone.
    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes);
    void flush();
    /// Tells the peer why, and hangs up. Nothing more is heard of it, not even `Parted`.
    void drop(PeerId peer, std::string_view reason);
    void redial();

    /// All but `player`.
    [[nodiscard]] PeerStatus status(PeerId peer) const;
    /// The bytes of reliable messages that are still on their way.
    [[nodiscard]] std::size_t backlog(PeerId peer) const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

/// For a ticket that lets a guest back into its seat.
[[nodiscard]] std::uint64_t unguessable_number();

} // namespace weft::net::detail
