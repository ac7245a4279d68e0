#include "connection.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::net::detail {
namespace {

constexpr std::uint32_t greeting_signature = 0x74666577; // "weft"
/// Raise it with any change to what is sent, by a session too. The signature and this number always come first.
constexpr std::uint16_t protocol_version = 1;

constexpr std::size_t guest_packets_a_second = 2000;
constexpr std::size_t guest_bytes_a_second = std::size_t{256} << 10U;
constexpr std::size_t longest_terms = std::size_t{16} << 20U;
/// How much reliable data is handed to the link at a time: less than a UDP peer lets wait behind a lost packet.
constexpr std::size_t reliable_window_bytes = std::size_t{128} << 10U;

template <std::size_t Size>
void read_into(ByteReader& reader, std::array<unsigned char, Size>& bytes) {
    std::ranges::copy(reader.read_bytes(Size), std::as_writable_bytes(std::span(bytes)).begin());
}

template <std::size_t Size>
void write_from(ByteWriter& writer, const std::array<unsigned char, Size>& bytes) {
    std::ranges::copy(std::as_bytes(std::span(bytes)), writer.extend(Size).begin());
}

} // namespace

Connection::Connection(const Household& household, PeerId peer, Instant now)
    : household_(&household), peer_(peer), channel_(*household.link, peer), packet_allowance_(guest_packets_a_second),
      byte_allowance_(guest_bytes_a_second), greeted_(now), last_heard_(now) {
    if (is_host()) return;
    if (!household.key.empty()) {
        salt_ = KeyExchange::new_salt();
        exchange_.emplace(household.key, salt_);
    }
    greet();
}

void Connection::greet() {
    ByteWriter writer;
    writer.write(greeting_signature);
    writer.write(protocol_version);
    writer.write<std::uint8_t>(household_->key.empty() ? 0 : 1);
    if (exchange_) {
        if (!is_host()) write_from(writer, salt_);
        write_from(writer, exchange_->share());
    }
    channel_.send_plain(writer.bytes());
}

void Connection::hear_greeting(std::span<const std::byte> packet, Instant now) {
    ByteReader reader(packet);
    if (packet.size() < sizeof greeting_signature || reader.read<std::uint32_t>() != greeting_signature)
        throw Error("the protocol differs: the other end is not a Weft game");
    const auto version = reader.read<std::uint16_t>();
    const bool keyed = version == protocol_version && reader.read<std::uint8_t>() != 0;
    const bool needs_key = !household_->key.empty();
    if (is_host()) {
        if (keyed && needs_key) {
            read_into(reader, salt_);
            exchange_.emplace(household_->key, salt_);
        }
        // Even if they differ, so that the guest can tell how.
        greet();
    }
    if (version != protocol_version)
        throw Error(concat("the protocol differs: the host speaks version ", is_host() ? protocol_version : version,
                           " and the guest version ", is_host() ? version : protocol_version));
    if (keyed != needs_key)
        throw Error(needs_key == is_host() ? "the match key differs: the host has one, and the guest has none"
                                           : "the match key differs: the guest has one, and the host has none");
    if (exchange_) {
        KeyExchange::Share share{};
        read_into(reader, share);
        channel_.encrypt(exchange_->finish(household_->side, share));
        exchange_.reset();
    }
    step_ = is_host() ? Step::Proof : Step::Terms;
    if (!is_host()) {
        heartbeat_.measure(now - greeted_);
        channel_.send(Delivery::Reliable, {FrameKind::Proof});
    }
    greeted_ = now;
}

std::optional<PeerEvent> Connection::hear(Delivery delivery, std::span<const std::byte> packet, Instant now) {
    count(packet.size(), now);
    // It may have overtaken the end of the handshake.
    if (delivery == Delivery::Unreliable && !admitted()) return std::nullopt;
    if (step_ == Step::Greeting) {
        hear_greeting(packet, now);
        last_heard_ = now;
        return std::nullopt;
    }
    const std::size_t from_guest = admitted() ? max_guest_message_bytes : 0;
    const std::size_t from_host = admitted() ? max_host_message_bytes : longest_terms;
    const std::optional<Frame> frame = channel_.receive(delivery, packet, is_host() ? from_guest : from_host);
    // A replayed packet is no sign of life, and a stranger cannot keep a place with empty pieces.
    if (frame || (delivery == Delivery::Reliable && (admitted() || !is_host()))) last_heard_ = now;
    return frame ? hear_frame(delivery, *frame, now) : std::nullopt;
}

void Connection::count(std::size_t bytes, Instant now) {
    bytes_received_ += bytes + packet_overhead_bytes;
    if (!is_host()) return;
    if (!packet_allowance_.spend(1, now))
        throw Error(concat("the guest sent over ", guest_packets_a_second, " packets a second"));
    if (!byte_allowance_.spend(bytes, now))
        throw Error(concat("the guest sent over ", guest_bytes_a_second, " bytes a second"));
}

std::optional<PeerEvent> Connection::hear_frame(Delivery delivery, const Frame& frame, Instant now) {
    ByteReader reader(frame.bytes);
    if (frame.kind == FrameKind::Goodbye) {
        const std::string_view reason(reinterpret_cast<const char*>(frame.bytes.data()), frame.bytes.size());
        return PeerEvent{.kind = PeerEvent::Kind::Parted, .peer = peer_, .reason = printable(reason)};
    }
    if (!admitted()) return shake_hands(frame, now);
    if (frame.kind == FrameKind::Message) return PeerEvent{PeerEvent::Kind::Message, peer_, delivery, frame.bytes};
    if (frame.kind == FrameKind::Heartbeat)
        heartbeat_.read(now, reader);
    else if (frame.kind == FrameKind::Assets && !is_host())
        household_->terms.compare_assets(reader, assets_compared_);
    else
        throw Error("a packet is of a kind that has no place in a match");
    return std::nullopt;
}

std::optional<PeerEvent> Connection::shake_hands(const Frame& frame, Instant now) {
    if (step_ == Step::Proof && frame.kind == FrameKind::Proof) {
        heartbeat_.measure(now - greeted_);
        ByteWriter writer;
        household_->terms.write(writer);
        Terms::write_assets(household_->assets, writer);
        channel_.send(Delivery::Reliable, {FrameKind::Terms, writer.bytes()});
        step_ = Step::Agreement;
        return std::nullopt;
    }
    if (step_ == Step::Terms && frame.kind == FrameKind::Terms) {
        ByteReader reader(frame.bytes);
        household_->terms.compare(reader);
        household_->terms.compare_assets(reader, assets_compared_);
        channel_.send(Delivery::Reliable, {FrameKind::Agreement});
    } else if (step_ != Step::Agreement || frame.kind != FrameKind::Agreement) {
        throw Error("a packet is of a kind that has no place in the handshake");
    }
    step_ = Step::Admitted;
    return PeerEvent{PeerEvent::Kind::Admitted, peer_};
}

void Connection::send(Delivery delivery, std::span<const std::byte> bytes) {
    if (admitted()) channel_.send(delivery, {FrameKind::Message, bytes});
}

void Connection::announce(std::span<const AssetRecord> assets) {
    // Until then, they will be among the terms.
    if (step_ < Step::Agreement) return;
    ByteWriter writer;
    Terms::write_assets(assets, writer);
    channel_.send(Delivery::Reliable, {FrameKind::Assets, writer.bytes()});
}

void Connection::flush(Instant now) {
    channel_.feed_link(reliable_window_bytes);
    if (ByteWriter beat; admitted() && heartbeat_.write_if_due(now, beat))
        channel_.send(Delivery::Unreliable, {FrameKind::Heartbeat, beat.bytes()});
}

void Connection::say_goodbye(std::string_view reason) {
    if (step_ != Step::Greeting) channel_.say_goodbye(reason);
}

bool Connection::timed_out(Instant now) const {
    return now - last_heard_ > household_->timeout;
}

PeerStatus Connection::status() const {
    return {.round_trip = heartbeat_.round_trip(),
            .loss = channel_.loss(),
            .bytes_sent = channel_.bytes_sent(),
            .bytes_received = bytes_received_};
}

} // namespace weft::net::detail
