#pragma once

#include "arrivals.hpp"
#include "cipher.hpp"

#include <deque>

namespace weft::net::detail {

enum class FrameKind : std::uint8_t {
    Message, ///< A session's.
    Piece,   ///< Of a long frame, whose last piece has its real kind.
    Heartbeat,
    Proof,     ///< That the guest has the key. It is empty.
    Terms,     ///< What the host's game is.
    Agreement, ///< That the guest's is the same. It is empty.
    Assets,    ///< Those that the host has read since.
    Goodbye,
};

struct Frame {
    FrameKind kind = FrameKind::Message;
    std::span<const std::byte> bytes;
};

/// Turns frames into one peer's packets and back.
class Channel {
public:
    /// The link must outlive it.
    Channel(Link& link, PeerId peer) : link_(&link), peer_(peer) {}

    void encrypt(const Cipher& cipher) { cipher_ = cipher; }

    /// A reliable packet as it is, for the greeting.
    void send_plain(std::span<const std::byte> bytes);
    void send(Delivery delivery, const Frame& frame);
    /// Hands reliable frames to the link, until that has so many bytes on their way.
    void feed_link(std::size_t window);
    /// The last frame, which is one packet. What is too long to go before it is given up.
    void say_goodbye(std::string_view reason);

    /// Nothing for a packet that is a double or not a frame's last. The bytes last until the next call. Throws for a
    /// packet that is malformed or forged, or a frame longer than `limit`.
    [[nodiscard]] std::optional<Frame> receive(Delivery delivery, std::span<const std::byte> packet, std::size_t limit);

    [[nodiscard]] std::size_t backlog() const { return queued_bytes_ + link_->backlog(peer_); }
    [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }
    [[nodiscard]] float loss() const { return arrivals_.loss(); }

private:
    struct Queued {
        FrameKind kind;
        std::vector<std::byte> bytes;
        std::size_t sent = 0;
    };

    void send_packet(Delivery delivery, const Frame& frame);
    [[nodiscard]] Frame open(Delivery delivery, std::uint64_t number, std::span<const std::byte> bytes);

    Link* link_;
    PeerId peer_;
    std::optional<Cipher> cipher_;

    std::array<std::uint64_t, 2> packets_sent_{}; ///< By `Delivery`.
    std::uint64_t bytes_sent_ = 0;
    std::deque<Queued> queue_;
    std::size_t queued_bytes_ = 0;

    std::uint64_t reliable_received_ = 0;
    Arrivals arrivals_;
    std::array<std::byte, max_packet_bytes> opened_{};
    std::vector<std::byte> pieces_;
    std::vector<std::byte> joined_;
};

} // namespace weft::net::detail
