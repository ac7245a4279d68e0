#include "../endpoint.hpp"

#include "connection.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <map>

namespace weft::net::detail {
namespace {

constexpr float longest_timeout_seconds = 3600;
constexpr Instant redial_interval = std::chrono::milliseconds(250);
constexpr Instant asset_watch_interval = std::chrono::milliseconds(250);
/// Room for the longest message, and for what follows it meanwhile.
constexpr std::size_t most_backlog_bytes = max_host_message_bytes + (std::size_t{16} << 20U);
constexpr std::size_t refusals_logged_a_second = 5;

} // namespace

struct Endpoint::Parts {
    /// A guest's attempt to reach its host.
    struct Call {
        std::optional<Instant> began;
        std::optional<Instant> again;
    };

    Household household;
    std::map<PeerId, Connection> connections;
    Instant now{};
    std::optional<Call> call;
    std::optional<Instant> assets_seen;
    Allowance refusals_logged{refusals_logged_a_second};

    [[nodiscard]] bool is_host() const { return household.side == Side::Host; }

    std::optional<PeerEvent> hear(const LinkEvent& event) {
        if (event.kind == LinkEvent::Kind::Connected) {
            if (is_host() || call)
                connections.try_emplace(event.peer, household, event.peer, now);
            else
                household.link->disconnect(event.peer);
            call.reset();
            return std::nullopt;
        }
        const auto found = connections.find(event.peer);
        if (found == connections.end()) {
            if (call && event.kind == LinkEvent::Kind::Disconnected) call->again = now + redial_interval;
            return std::nullopt;
        }
        if (event.kind == LinkEvent::Kind::Disconnected)
            return close(event.peer, PeerEvent::Kind::Lost, "the connection was broken");

        std::optional<PeerEvent> heard;
        try {
            heard = found->second.hear(event.delivery, event.bytes, now);
        } catch (const Error& error) {
            found->second.say_goodbye(error.what());
            return close(event.peer, PeerEvent::Kind::Parted, error.what());
        }
        if (heard && heard->kind == PeerEvent::Kind::Parted) return close(event.peer, heard->kind, heard->reason);
        return heard;
    }

    std::optional<PeerEvent> close(PeerId peer, PeerEvent::Kind kind, std::string reason) {
        const bool admitted = connections.at(peer).admitted();
        connections.erase(peer);
        household.link->disconnect(peer);
        if (admitted || !is_host()) return PeerEvent{.kind = kind, .peer = peer, .reason = std::move(reason)};
        if (refusals_logged.spend(1, now)) log::warning("a guest was not admitted: ", reason);
        return std::nullopt;
    }

    /// Only once the link has been heard out, so that a slow frame here is not taken for silence there.
    std::optional<PeerEvent> watch_connections() {
        for (auto next = connections.begin(); next != connections.end();) {
            const auto& [peer, connection] = *next++;
            std::string reason;
            if (connection.timed_out(now))
                reason = concat("nothing was heard for ", seconds_in(household.timeout), " seconds");
            else if (connection.backlog() > most_backlog_bytes)
                reason = "the connection cannot keep up";
            if (reason.empty()) continue;
            if (std::optional<PeerEvent> lost = close(peer, PeerEvent::Kind::Lost, reason)) return lost;
        }
        return std::nullopt;
    }

    std::optional<PeerEvent> watch_call() {
        if (!call) return std::nullopt;
        if (!call->began) call->began = now;
        if (now - *call->began > household.timeout) {
            call.reset();
            return PeerEvent{.kind = PeerEvent::Kind::Lost,
                             .reason =
                                 concat("the host did not answer in ", seconds_in(household.timeout), " seconds")};
        }
        if (call->again && now >= *call->again) {
            call->again.reset();
            household.link->redial();
        }
        return std::nullopt;
    }

    /// A game reads its assets as it needs them, so the handshake cannot know them all.
    void watch_assets() {
        if (assets_seen && now - *assets_seen < asset_watch_interval) return;
        assets_seen = now;
        std::vector<AssetRecord> all = household.terms.assets();
        if (all.size() == household.assets.size()) return;
        std::vector<AssetRecord> fresh;
        std::ranges::set_difference(all, household.assets, std::back_inserter(fresh), {}, &AssetRecord::path,
                                    &AssetRecord::path);
        household.assets = std::move(all);
        for (auto& [peer, connection] : connections) connection.announce(fresh);
    }
};

Endpoint::Endpoint(std::unique_ptr<Link> link, Side side, Simulation& simulation, const SessionOptions& options,
                   std::string_view model)
    : parts_(std::make_unique<Parts>()) {
    if (!link) throw Error("a session needs a link");
    if (!(options.timeout > 0 && options.timeout <= longest_timeout_seconds))
        throw Error(concat("SessionOptions::timeout must be over 0 and at most ", longest_timeout_seconds,
                           " seconds, not ", options.timeout));
    Household& household = parts_->household;
    household.link = std::move(link);
    household.side = side;
    household.terms = {&simulation, options.game, std::string(model)};
    household.key = options.key;
    household.timeout = span_of_seconds(options.timeout);
    if (side == Side::Guest) parts_->call = Parts::Call{};
}

Endpoint::~Endpoint() {
    while (!parts_->connections.empty())
        drop(parts_->connections.begin()->first, parts_->is_host() ? "the host ended the match" : "the player left");
    parts_->household.link->flush();
}

std::optional<PeerEvent> Endpoint::receive(Instant now) {
    parts_->now = now;
    if (parts_->is_host()) parts_->watch_assets();
    while (const std::optional<LinkEvent> event = parts_->household.link->receive(now))
        if (std::optional<PeerEvent> heard = parts_->hear(*event)) return heard;
    if (std::optional<PeerEvent> lost = parts_->watch_connections()) return lost;
    return parts_->watch_call();
}

void Endpoint::send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) {
    const std::size_t longest_reliable = parts_->is_host() ? max_host_message_bytes : max_guest_message_bytes;
    const std::size_t limit = delivery == Delivery::Reliable ? longest_reliable : max_datagram_bytes;
    if (bytes.size() > limit) throw Error(concat("cannot send ", bytes.size(), " bytes at once; the limit is ", limit));
    if (const auto found = parts_->connections.find(peer); found != parts_->connections.end())
        found->second.send(delivery, bytes);
}

void Endpoint::flush() {
    for (auto& [peer, connection] : parts_->connections) connection.flush(parts_->now);
    parts_->household.link->flush();
}

void Endpoint::drop(PeerId peer, std::string_view reason) {
    auto dropped = parts_->connections.extract(peer);
    if (!dropped) return;
    dropped.mapped().say_goodbye(reason);
    parts_->household.link->disconnect(peer);
}

void Endpoint::redial() {
    if (parts_->is_host() || parts_->call || !parts_->connections.empty()) return;
    parts_->call = Parts::Call{};
    parts_->household.link->redial();
}

PeerStatus Endpoint::status(PeerId peer) const {
    const auto found = parts_->connections.find(peer);
    return found == parts_->connections.end() ? PeerStatus{} : found->second.status();
}

std::size_t Endpoint::backlog(PeerId peer) const {
    const auto found = parts_->connections.find(peer);
    return found == parts_->connections.end() ? 0 : found->second.backlog();
}

} // namespace weft::net::detail
