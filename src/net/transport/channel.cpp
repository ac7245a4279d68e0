#include "channel.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace weft::net::detail {
namespace {

constexpr std::size_t packet_number_bytes = 2;
static_assert(packet_number_bytes + 1 + max_datagram_bytes + Cipher::tag_bytes <= max_packet_bytes);
static_assert(datagram_overhead_bytes == packet_overhead_bytes + packet_number_bytes + 1);

constexpr std::size_t most_bytes_before_goodbye = std::size_t{4} << 20U;

} // namespace

void Channel::send_plain(std::span<const std::byte> bytes) {
    link_->send(peer_, Delivery::Reliable, bytes);
    bytes_sent_ += bytes.size() + packet_overhead_bytes;
}

void Channel::send(Delivery delivery, const Frame& frame) {
    if (delivery == Delivery::Unreliable) {
        send_packet(delivery, frame);
        return;
    }
    queue_.push_back({frame.kind, {frame.bytes.begin(), frame.bytes.end()}});
    queued_bytes_ += frame.bytes.size();
}

void Channel::feed_link(std::size_t window) {
    if (queue_.empty()) return;
    for (std::size_t on_their_way = link_->backlog(peer_); !queue_.empty() && on_their_way < window;) {
        Queued& next = queue_.front();
        const std::size_t size = std::min(next.bytes.size() - next.sent, max_datagram_bytes);
        const bool last = next.sent + size == next.bytes.size();
        send_packet(Delivery::Reliable,
                    {last ? next.kind : FrameKind::Piece, std::span(next.bytes).subspan(next.sent, size)});
        next.sent += size;
        queued_bytes_ -= size;
        on_their_way += size + 1;
        if (last) queue_.pop_front();
    }
}

void Channel::say_goodbye(std::string_view reason) {
    feed_link(most_bytes_before_goodbye);
    send_packet(Delivery::Reliable,
                {FrameKind::Goodbye, std::as_bytes(std::span(reason.substr(0, max_datagram_bytes)))});
}

void Channel::send_packet(Delivery delivery, const Frame& frame) {
    const std::uint64_t number = packets_sent_[static_cast<std::size_t>(delivery)]++;
    // Reliable packets come in order, so the other end can count them.
    const std::size_t start = delivery == Delivery::Unreliable ? packet_number_bytes : 0;
    std::array<std::byte, max_packet_bytes> room;
    const auto packet = std::span(room).first(start + 1 + frame.bytes.size() + (cipher_ ? Cipher::tag_bytes : 0));
    std::memcpy(packet.data(), &number, start);
    packet[start] = static_cast<std::byte>(frame.kind);
    std::ranges::copy(frame.bytes, packet.subspan(start + 1).begin());
    if (cipher_) cipher_->seal(delivery, number, packet.subspan(start));
    link_->send(peer_, delivery, packet);
    bytes_sent_ += packet.size() + packet_overhead_bytes;
}

std::optional<Frame> Channel::receive(Delivery delivery, std::span<const std::byte> packet, std::size_t limit) {
    if (packet.size() > max_packet_bytes)
        throw Error(concat("a packet has ", packet.size(), " bytes, and the limit is ", max_packet_bytes));
    joined_ = std::vector<std::byte>();
    if (delivery == Delivery::Unreliable) {
        ByteReader reader(packet);
        const std::optional<std::uint64_t> number = arrivals_.number_if_new(reader.read<std::uint16_t>());
        if (!number) return std::nullopt;
        const Frame frame = open(delivery, *number, packet.subspan(packet_number_bytes));
        arrivals_.note(*number);
        return frame;
    }

    const Frame frame = open(delivery, reliable_received_++, packet);
    if (frame.kind == FrameKind::Goodbye) return frame;
    if (pieces_.size() + frame.bytes.size() > limit)
        throw Error(concat("a message is over the limit of ", limit, " bytes"));
    if (frame.kind != FrameKind::Piece && pieces_.empty()) return frame;
    pieces_.insert(pieces_.end(), frame.bytes.begin(), frame.bytes.end());
    if (frame.kind == FrameKind::Piece) return std::nullopt;
    joined_.swap(pieces_);
    return Frame{frame.kind, joined_};
}

Frame Channel::open(Delivery delivery, std::uint64_t number, std::span<const std::byte> bytes) {
    if (cipher_) {
        const auto copy = std::span(opened_).first(bytes.size());
        std::ranges::copy(bytes, copy.begin());
        if (!cipher_->open(delivery, number, copy)) {
            const bool first = delivery == Delivery::Reliable && number == 0;
            throw Error(first ? "the match key differs" : "a packet was forged or damaged");
        }
        bytes = copy.first(copy.size() - Cipher::tag_bytes);
    }
    if (bytes.empty() || bytes[0] > static_cast<std::byte>(FrameKind::Goodbye))
        throw Error("a packet is of no known kind");
    return {static_cast<FrameKind>(bytes[0]), bytes.subspan(1)};
}

} // namespace weft::net::detail
