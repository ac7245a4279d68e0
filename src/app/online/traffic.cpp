#include "traffic.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {

void Traffic::note(const net::SessionStatus& status, double seconds) {
    count_bytes(status.peers);
    log_.status = status;
    totals_.seconds += seconds;

    sample_ = {.rollback_depth = std::max(sample_.rollback_depth, static_cast<float>(status.rollback_depth))};
    for (const net::PeerStatus& peer : status.peers) {
        sample_.round_trip = std::max(sample_.round_trip, peer.round_trip);
        sample_.loss = std::max(sample_.loss, peer.loss);
    }
    if (!status.peers.empty()) connected_seconds_ += seconds;
    round_trip_sum_ += static_cast<double>(sample_.round_trip) * seconds;
    loss_sum_ += static_cast<double>(sample_.loss) * seconds;
    if (status.stage == net::Stage::Stalled) stalled_seconds_ += seconds;
    if (status.rollback_depth > 0) ++rollbacks_;
    deepest_ = std::max(deepest_, status.rollback_depth);

    if (totals_.seconds - at_samples_.back().seconds >= static_cast<double>(NetworkLog::sample_seconds)) take_sample();
}

void Traffic::count_bytes(std::span<const net::PeerStatus> peers) {
    const std::span<const net::PeerStatus> earlier = log_.status ? log_.status->peers : std::span<net::PeerStatus>();
    for (const net::PeerStatus& peer : peers) {
        // A player who has connected again counts from nothing.
        const auto before = std::ranges::find(earlier, peer.player, &net::PeerStatus::player);
        const bool same = before != earlier.end() && before->bytes_sent <= peer.bytes_sent &&
                          before->bytes_received <= peer.bytes_received;
        totals_.sent += peer.bytes_sent - (same ? before->bytes_sent : 0);
        totals_.received += peer.bytes_received - (same ? before->bytes_received : 0);
    }
}

void Traffic::take_sample() {
    while (at_samples_.size() > 1 && totals_.seconds - at_samples_.front().seconds > 1) at_samples_.pop_front();
    const Totals& then = at_samples_.front();
    const auto rate = [&](std::uint64_t bytes) {
        return static_cast<float>(static_cast<double>(bytes) / (totals_.seconds - then.seconds));
    };
    sample_.sent = rate(totals_.sent - then.sent);
    sample_.received = rate(totals_.received - then.received);
    at_samples_.push_back(totals_);

    if (log_.samples.size() == NetworkLog::samples_kept) log_.samples.erase(log_.samples.begin());
    log_.samples.push_back(std::exchange(sample_, {}));
}

void Traffic::end_match() {
    log_ = {};
}

std::string Traffic::report() const {
    if (totals_.seconds == 0) return {};
    const auto while_connected = [&](double sum) {
        return std::llround(connected_seconds_ > 0 ? sum / connected_seconds_ : 0);
    };
    const auto bytes = [&](std::uint64_t count) {
        return concat(count, " bytes, ", while_connected(static_cast<double>(count)), " a second\n");
    };
    return concat("sent: ", bytes(totals_.sent), "received: ", bytes(totals_.received),
                  "round trip: ", while_connected(round_trip_sum_ * 1000), " ms, with ",
                  while_connected(loss_sum_ * 100), "% loss\n", "rollbacks: ", rollbacks_, ", the deepest ", deepest_,
                  " ticks; stalled for ", std::llround(stalled_seconds_ * 1000), " ms\n");
}

} // namespace weft::detail
