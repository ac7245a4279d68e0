#include "guests.hpp"

#include "../transport/instant.hpp"

#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

#include <cmath>

namespace weft::net::detail::replica {
namespace {

/// A gap of more ticks than this is an outage, which no buffer should grow to cover.
constexpr int most_buffered_losses = 6;

} // namespace

void Guest::take_mail(std::vector<Message>& messages) {
    // One tick's mail at a time would never catch up after an outage.
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (; !mail.empty(); mail.pop_front()) {
        count += mail.front().size();
        for (const Message& message : mail.front()) bytes += message.bytes.size();
        if (count > max_tick_messages || bytes > max_tick_message_bytes) return;
        std::ranges::move(mail.front(), std::back_inserter(messages));
    }
}

Guests::Guests(Simulation& simulation, const Schema& schema, Catalogue& catalogue, std::unique_ptr<Link> link,
               const ReplicationOptions& options)
    : schema_(&schema), catalogue_(&catalogue), options_(options),
      timeout_(span_of_seconds(std::min(options.session.timeout, 1e9F))), tick_rate_(simulation.options().tick_rate),
      rules_(simulation), endpoint_(std::move(link), Side::Host, simulation, options.session, schema.model()),
      seats_(static_cast<std::size_t>(options.max_players)) {}

int Guests::update_interval() const {
    return std::max(1, (tick_rate_ + options_.updates_per_second / 2) / options_.updates_per_second);
}

void Guests::admit_all() {
    for (auto& [peer, guest] : seated_) guest.present = true;
}

void Guests::welcome_again() {
    const std::uint64_t present = players();
    for (const auto& [peer, guest] : std::exchange(seated_, {}))
        welcome(peer, guest.player, (present >> guest.player & 1U) != 0,
                static_cast<std::uint8_t>((guest.era + 1U) % (1U << era_bits)));
}

std::uint64_t Guests::players() const {
    std::uint64_t bits = options_.local_player ? 1 : 0;
    for (const auto& [peer, guest] : seated_)
        if (guest.present || guest.courier.loaded()) bits |= std::uint64_t{1} << guest.player;
    return bits;
}

void Guests::hear(const Moment& moment) {
    const Instant kept = span_of_seconds(std::min(options_.reconnect_for, 1e9F));
    const auto drop = [&](PeerId peer, const std::string& reason) {
        endpoint_.drop(peer, reason);
        if (!seated_.contains(peer)) log::info("a client is turned away: ", reason);
        unseat(peer, reason, {});
    };
    while (const std::optional<PeerEvent> event = endpoint_.receive(moment.now)) {
        switch (event->kind) {
        case PeerEvent::Kind::Admitted: arriving_[event->peer] = moment.now + timeout_; break;
        case PeerEvent::Kind::Lost: unseat(event->peer, event->reason, moment.now + kept); break;
        case PeerEvent::Kind::Parted: unseat(event->peer, event->reason, {}); break;
        case PeerEvent::Kind::Message: try { read(event->peer, event->bytes, moment);
            } catch (const Error& error) {
                drop(event->peer, error.what());
            }
        }
    }
    for (auto next = arriving_.begin(); next != arriving_.end();) {
        const auto [peer, deadline] = *next++;
        if (moment.now > deadline) drop(peer, "it did not ask for a seat in time");
    }
}

void Guests::read(PeerId peer, std::span<const std::byte> bytes, const Moment& moment) {
    BitReader reader(bytes);
    const Topic topic = read_topic(reader);
    const auto found = seated_.find(peer);
    if (topic == Topic::Hello && arriving_.contains(peer))
        seat(peer, reader.bits(64), moment.now);
    else if (topic == Topic::Controls && found != seated_.end())
        read_controls(found->second, reader, moment);
    else if (topic == Topic::Mail && found != seated_.end())
        read_mail(found->second, reader);
    else
        throw Error("it sent a packet that no client sends");
}

/// One that is kept for somebody is given away last.
std::optional<std::size_t> Guests::free_seat(Instant now) const {
    std::optional<std::size_t> best;
    for (std::size_t player = options_.local_player ? 1 : 0; player < seats_.size(); ++player) {
        if (seats_[player].peer) continue;
        if (seats_[player].ticket == 0 || seats_[player].kept_until < now) return player;
        if (!best || seats_[player].kept_until < seats_[*best].kept_until) best = player;
    }
    return best;
}

void Guests::seat(PeerId peer, std::uint64_t ticket, Instant now) {
    const auto own = std::ranges::find_if(seats_, [&](const Seat& kept) {
        return ticket != 0 && kept.ticket == ticket && (kept.peer || kept.kept_until >= now);
    });
    const std::optional<std::size_t> player =
        own != seats_.end() ? static_cast<std::size_t>(own - seats_.begin()) : free_seat(now);
    if (!player) throw Error(concat("the game is full, with ", seats_.size(), " players"));
    const bool present = (players() >> *player & 1U) != 0;
    if (const std::optional<PeerId> former = seats_[*player].peer) {
        endpoint_.drop(*former, "it has connected again");
        seated_.erase(*former);
    }
    // The same ticket stays good, in case this welcome is lost too.
    seats_[*player] = {own != seats_.end() ? ticket : unguessable_number() | 1U, {}, peer};
    arriving_.erase(peer);
    welcome(peer, static_cast<int>(*player), present, 0);
    log::info("player ", *player, own != seats_.end() ? " is back" : " has joined");
}

void Guests::welcome(PeerId peer, int player, bool present, std::uint8_t era) {
    Guest& guest = seated_.try_emplace(peer, *catalogue_, player, tick_rate_).first->second;
    guest.present = present;
    guest.era = era;

    BitWriter message = begin_message(Topic::Welcome);
    message.number(static_cast<std::uint64_t>(player), 3);
    message.bits(seats_[static_cast<std::size_t>(player)].ticket, 64);
    message.number(static_cast<std::uint64_t>(update_interval()), 2);
    message.bits(era, era_bits);
    endpoint_.send(peer, Delivery::Reliable, message.written());
}

void Guests::read_controls(Guest& guest, BitReader& reader, const Moment& moment) {
    const ControlsHeader header = read_controls_header(reader);
    if (header.era != guest.era) return;
    ByteReader input(reader.rest());
    rules_.read(input, {}, header.ticks, ticks_);
    int news = 0;
    for (std::size_t index = 0; index < ticks_.size(); ++index) {
        if (!ticks_[index].messages.empty()) throw Error("it sent messages among its actions");
        rules_.vet(ticks_[index], guest.player).value();
        schema_->shorten_directions(ticks_[index].actions);
        if (guest.input.put(header.first_tick + index, std::move(ticks_[index].actions), moment.next_tick)) ++news;
    }
    guest.listening = true;
    guest.courier.hear(header, moment.next_tick);
    if (news == 0 && header.ticks > 0) return;
    // Input whose first packets were lost counts as that much slower, so the buffer grows with loss as with jitter.
    const double arrival = moment.clock + std::clamp(news - 1, 0, most_buffered_losses);
    const std::int64_t transit = std::llround(arrival * clock_steps) - static_cast<std::int64_t>(header.clock);
    guest.transit = std::max(guest.transit.value_or(transit), transit);
}

void Guests::read_mail(Guest& guest, const BitReader& reader) {
    ByteReader input(reader.rest());
    rules_.read(input, {}, 1, ticks_);
    for (const Message& message : ticks_[0].messages)
        if (std::ranges::count(schema_->messages, message.type, &TypeInfo::name) == 0)
            throw Error(concat("no client may send the message ", message.type));
    rules_.vet(ticks_[0], guest.player).value();
    if (guest.mail.size() == 2 * max_lead(tick_rate_))
        throw Error(concat("it has sent messages for ", guest.mail.size(), " ticks ahead"));
    guest.mail.push_back(std::move(ticks_[0].messages));
}

void Guests::unseat(PeerId peer, std::string_view reason, Instant kept_until) {
    arriving_.erase(peer);
    const auto found = seated_.find(peer);
    if (found == seated_.end()) return;
    Seat& left = seats_[static_cast<std::size_t>(found->second.player)];
    left = {kept_until != Instant{} ? left.ticket : 0, kept_until, {}};
    log::info("player ", found->second.player, " has left: ", reason);
    seated_.erase(found);
}

} // namespace weft::net::detail::replica
