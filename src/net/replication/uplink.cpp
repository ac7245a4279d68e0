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
    if (topic == Topic::Welcome)
        read_welcome(reader, events);
    else if (topic == Topic::Update && stay_)
        read_update(reader, clock);
    else if (topic == Topic::Bulk && stay_)
        stay_->archive.read_bulk(reader.rest());
    else if (topic == Topic::Events && stay_)
        events.read(reader);
    else
        throw Error("it sent a packet that no server sends");
}

void Uplink::read_welcome(BitReader& reader, EventInbox& events) {
    player_ = static_cast<int>(reader.number_below(max_players, 3));
    ticket_ = reader.bits(64);
    stay_.emplace(*schema_, tick_rate_, static_cast<double>(reader.number_below(max_tick_rate + 1, 2)));
    stay_->era = static_cast<std::uint8_t>(reader.bits(era_bits));
    lost_at_.reset();
    events.clear();
}

void Uplink::read_update(BitReader& reader, double clock) {
    Stay& stay = *stay_;
    const UpdateHeader header = read_update_header(reader);
    if (header.era != stay.era) return;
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

void Uplink::add_actions(Tick tick, std::vector<ActionValue> actions) {
    std::vector<TickInput>& inputs = stay_->inputs;
    if (std::exchange(stay_->inputs_end, tick + 1) != tick) inputs.clear();
    if (inputs.size() == max_controls_ticks) inputs.erase(inputs.begin());
    inputs.push_back({std::move(actions)});
}

void Uplink::send_controls(double clock) {
    if (!stay_ || !server_) return;
    const Tick end = stay_->inputs_end;
    const Tick unheard = std::min<Tick>(end - std::min(end, stay_->input_heard), stay_->inputs.size());
    for (auto sent = std::span<const TickInput>(stay_->inputs).last(unheard);; sent = sent.last(sent.size() / 2)) {
        BitWriter header = begin_message(Topic::Controls);
        write_controls_header(header, {stay_->receipts, stay_->archive.bulk_records(),
                                       static_cast<std::uint64_t>(std::llround(clock * clock_steps)), end - sent.size(),
                                       sent.size(), stay_->era});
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
