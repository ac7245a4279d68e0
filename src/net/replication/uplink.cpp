#include "uplink.hpp"

#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

#include <cmath>

namespace weft::net::detail::replica {
namespace {

constexpr std::chrono::seconds reconnecting_time{60};
constexpr std::chrono::milliseconds redial_pause{500};

} // namespace

Uplink::Uplink(Simulation& simulation, const Schema& schema, std::unique_ptr<Link> link, const SessionOptions& options)
    : schema_(&schema), tick_rate_(simulation.options().tick_rate), rules_(simulation),
      endpoint_(std::move(link), Side::Guest, simulation, options, schema.model()) {}

Result<> Uplink::hear(Instant now, double clock, EventInbox& events) {
    if (redial_at_ && now >= *redial_at_) {
        redial_at_.reset();
        endpoint_.redial();
    }
    while (const std::optional<PeerEvent> event = endpoint_.receive(now)) {
        if (event->kind == PeerEvent::Kind::Message) {
            read(event->bytes, clock, events);
        } else if (event->kind == PeerEvent::Kind::Admitted) {
            server_ = event->peer;
            events.clear();
            BitWriter hello = begin_message(Topic::Hello);
            hello.bits(ticket_, 64);
            endpoint_.send(event->peer, Delivery::Reliable, hello.written());
        } else {
            server_.reset();
            // The stay is kept, since the last of what it heard may yet finish the match.
            if (event->kind == PeerEvent::Kind::Parted) return Error(event->reason);
            if (Result<> hopeful = lose(event->reason, now); !hopeful) return hopeful;
        }
    }
    return {};
}

Result<> Uplink::lose(const std::string& reason, Instant now) {
    stay_.reset();
    if (ticket_ == 0 || now - lost_at_.value_or(now) > reconnecting_time) return Error(reason);
    if (!lost_at_) log::warning(reason, "; calling again");
    lost_at_ = lost_at_.value_or(now);
    redial_at_ = now + redial_pause;
    return {};
}

void Uplink::read(std::span<const std::byte> bytes, double clock, EventInbox& events) {
    BitReader reader(bytes);
    const Topic topic = read_topic(reader);
    if (topic == Topic::Welcome && !stay_)
        read_welcome(reader);
    else if (topic == Topic::Update && stay_)
        read_update(reader, clock);
    else if (topic == Topic::Bulk && stay_)
        stay_->archive.read_bulk(reader.rest());
    else if (topic == Topic::Events && stay_)
        events.read(reader);
    else
        throw Error("it sent a packet that no server sends");
}

void Uplink::read_welcome(BitReader& reader) {
    player_ = static_cast<int>(reader.number_below(max_players, 3));
    ticket_ = reader.bits(64);
    stay_.emplace(*schema_, tick_rate_, static_cast<double>(reader.number_below(max_tick_rate + 1, 2)));
    lost_at_.reset();
}

void Uplink::read_update(BitReader& reader, double clock) {
    Stay& stay = *stay_;
    const UpdateHeader header = read_update_header(reader);
    const bool first_of_tick = header.tick > stay.archive.newest();
    if (!stay.archive.read_packet(reader, header.tick)) return;
    stay.receipts.add(header.sequence);
    if (header.tick == stay.archive.newest()) stay.waiting = header.waiting;
    if (header.waiting) return;

    if (header.transit) stay.pace.hear_transit(static_cast<double>(*header.transit) / clock_steps);
    if (first_of_tick) stay.pace.hear_update(clock, static_cast<double>(header.tick));
    stay.input_heard = std::max(stay.input_heard, header.input_heard);
    stay.ready |= header.ready;
    if (header.idle) stay.idle_at = std::max(stay.idle_at, header.tick);

    if (header.tick > stay.counting) stay.counted = 0;
    stay.counting = std::max(stay.counting, header.tick);
    const std::size_t own = header.urgent ? 1 : 0;
    if (header.tick == stay.counting) stay.counted += own;
    if ((header.tick == stay.counting ? stay.counted : own) >= header.urgent_packets)
        stay.complete = std::max(stay.complete, header.tick);
}

void Uplink::send_controls(double clock, const Predictor& predictor, Tick first, Tick end) {
    if (!stay_ || !server_) return;
    first = std::clamp(stay_->input_heard, std::max(first, end - std::min<Tick>(end, max_controls_ticks)), end);
    std::vector<TickInput> ticks(end - first);
    for (std::size_t index = 0; index < ticks.size(); ++index)
        ticks[index].actions = predictor.actions_of(first + index);

    for (std::span<const TickInput> sent = ticks;; sent = sent.last(sent.size() / 2)) {
        BitWriter header = begin_message(Topic::Controls);
        write_controls_header(header, {stay_->receipts, stay_->archive.bulk_records(),
                                       static_cast<std::uint64_t>(std::llround(clock * clock_steps)), end - sent.size(),
                                       sent.size()});
        ByteWriter packet;
        packet.write_bytes(header.written());
        rules_.write(packet, {}, sent);
        if (packet.bytes().size() > max_datagram_bytes) continue;
        endpoint_.send(*server_, Delivery::Unreliable, packet.bytes());
        return;
    }
}

void Uplink::send_mail(std::vector<Message> messages) {
    if (messages.empty() || !server_) return;
    const TickInput input{{}, std::move(messages)};
    ByteWriter packet;
    packet.write_bytes(begin_message(Topic::Mail).written());
    rules_.write(packet, {}, {&input, 1});
    endpoint_.send(*server_, Delivery::Reliable, packet.bytes());
}

void Uplink::hang_up(std::string_view reason) {
    if (server_) endpoint_.drop(*server_, reason);
    server_.reset();
    endpoint_.flush();
}

std::vector<PeerStatus> Uplink::peers() const {
    if (!server_) return {};
    return {endpoint_.status(*server_)};
}

} // namespace weft::net::detail::replica
