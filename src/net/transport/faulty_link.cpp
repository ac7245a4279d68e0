#include "instant.hpp"
#include "packet_size.hpp"

#include <weft/core/random.hpp>
#include <weft/net/test_network.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace weft::net {
namespace {

constexpr float longest_fault_seconds = 60;
constexpr float longest_hold_seconds = 0.1F;
/// A lost packet is missed no sooner than this, however short the round trip.
constexpr float shortest_resend_seconds = 0.02F;
constexpr int most_resends = 64;

struct Delayed {
    LinkEvent::Kind kind = LinkEvent::Kind::Packet;
    PeerId peer{};
    Delivery delivery = Delivery::Reliable;
    std::vector<std::byte> bytes;
};

/// One direction of a bad connection.
class DelayLine {
public:
    DelayLine(const Faults& faults, Random random) : faults_(faults), random_(random) {}

    void put(Delayed item, Instant now) {
        if (item.delivery == Delivery::Reliable) {
            float seconds = travel_seconds();
            for (int resends = 0; resends < most_resends && random_.chance(faults_.loss); ++resends)
                seconds += std::max(faults_.lag + 2 * faults_.jitter, shortest_resend_seconds);
            Stream& stream = streams_[item.peer];
            stream.last_due = std::max(stream.last_due, now + detail::span_of_seconds(seconds));
            stream.bytes += item.bytes.size();
            ++stream.items;
            waiting_.emplace(stream.last_due, std::move(item));
        } else if (!random_.chance(faults_.loss)) {
            if (random_.chance(faults_.duplication)) waiting_.emplace(now + stray_span(), item);
            waiting_.emplace(now + stray_span(), std::move(item));
        }
    }

    [[nodiscard]] std::optional<Delayed> take(Instant now) {
        if (waiting_.empty() || waiting_.begin()->first > now) return std::nullopt;
        Delayed item = std::move(waiting_.extract(waiting_.begin()).mapped());
        if (item.delivery == Delivery::Reliable) {
            Stream& stream = streams_[item.peer];
            stream.bytes -= item.bytes.size();
            if (--stream.items == 0) streams_.erase(item.peer);
        }
        return item;
    }

    [[nodiscard]] std::size_t reliable_bytes(PeerId peer) const {
        const auto found = streams_.find(peer);
        return found == streams_.end() ? 0 : found->second.bytes;
    }

private:
    struct Stream {
        Instant last_due = Instant::min();
        std::size_t bytes = 0;
        std::size_t items = 0;
    };

    float travel_seconds() { return faults_.lag / 2 + faults_.jitter * random_.unit(); }

    Instant stray_span() {
        float seconds = travel_seconds();
        if (random_.chance(faults_.reordering)) seconds += longest_hold_seconds * random_.unit();
        return detail::span_of_seconds(seconds);
    }

    Faults faults_;
    Random random_;
    std::multimap<Instant, Delayed> waiting_; ///< Equals stay in the order put.
    std::map<PeerId, Stream> streams_;
};

class FaultyLink final : public Link {
public:
    FaultyLink(std::unique_ptr<Link> inner, const Faults& faults)
        : inner_(std::move(inner)), incoming_(faults, Random::seeded(2 * faults.seed)),
          outgoing_(faults, Random::seeded(2 * faults.seed + 1)) {}

    ~FaultyLink() override { release(Instant::max()); }

    std::optional<LinkEvent> receive(Instant now) override {
        now_ = now;
        release(now);
        while (!take_due()) {
            const std::optional<LinkEvent> event = inner_->receive(now);
            if (!event) return std::nullopt;
            if (event->kind == LinkEvent::Kind::Connected) open_.insert(event->peer);
            // An answer to a call, or the lack of one, has nothing to wait behind.
            if (event->kind == LinkEvent::Kind::Connected || !open_.contains(event->peer)) {
                if (event->kind == LinkEvent::Kind::Packet || leaving_.erase(event->peer) > 0) continue;
                return event;
            }
            const Delivery delivery = event->kind == LinkEvent::Kind::Packet ? event->delivery : Delivery::Reliable;
            incoming_.put({event->kind, event->peer, delivery, {event->bytes.begin(), event->bytes.end()}}, now);
        }
        return LinkEvent{latest_.kind, latest_.peer, latest_.delivery, latest_.bytes};
    }

    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) override {
        detail::check_packet_size(bytes);
        if (open_.contains(peer))
            outgoing_.put({LinkEvent::Kind::Packet, peer, delivery, {bytes.begin(), bytes.end()}}, now_);
    }

    void flush() override {
        release(now_);
        inner_->flush();
    }

    void disconnect(PeerId peer) override {
        if (open_.erase(peer) == 0) return;
        leaving_.insert(peer);
        outgoing_.put({LinkEvent::Kind::Disconnected, peer}, now_);
    }

    void redial() override {
        if (!open_.empty()) return;
        release(Instant::max());
        inner_->redial();
    }

    [[nodiscard]] std::size_t backlog(PeerId peer) const override {
        return outgoing_.reliable_bytes(peer) + inner_->backlog(peer);
    }

private:
    bool take_due() {
        while (std::optional<Delayed> item = incoming_.take(now_)) {
            if (!open_.contains(item->peer)) continue;
            if (item->kind == LinkEvent::Kind::Disconnected) open_.erase(item->peer);
            latest_ = std::move(*item);
            return true;
        }
        return false;
    }

    void release(Instant until) {
        while (const std::optional<Delayed> item = outgoing_.take(until)) {
            if (item->kind == LinkEvent::Kind::Packet) {
                inner_->send(item->peer, item->delivery, item->bytes);
            } else {
                inner_->disconnect(item->peer);
                leaving_.erase(item->peer);
            }
        }
    }

    std::unique_ptr<Link> inner_;
    DelayLine incoming_;
    DelayLine outgoing_;
    std::set<PeerId> open_;
    std::set<PeerId> leaving_; ///< Hung up on, which the inner link has yet to hear.
    Delayed latest_;
    Instant now_{};
};

void check_fault(std::string_view name, float value, float most) {
    if (!(value >= 0 && value <= most))
        throw Error(concat("Faults::", name, " must be from 0 to ", most, ", not ", value));
}

} // namespace

std::unique_ptr<Link> with_faults(std::unique_ptr<Link> link, const Faults& faults) {
    if (!link) throw Error("with_faults needs a link");
    check_fault("lag", faults.lag, longest_fault_seconds);
    check_fault("jitter", faults.jitter, longest_fault_seconds);
    check_fault("loss", faults.loss, 1);
    check_fault("duplication", faults.duplication, 1);
    check_fault("reordering", faults.reordering, 1);
    if (faults.lag + faults.jitter + faults.loss + faults.duplication + faults.reordering == 0) return link;
    return std::make_unique<FaultyLink>(std::move(link), faults);
}

} // namespace weft::net
