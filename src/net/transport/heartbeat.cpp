#include "heartbeat.hpp"

#include "instant.hpp"

namespace weft::net::detail {
namespace {

constexpr Instant heartbeat_interval = std::chrono::milliseconds(250);
constexpr Instant longest_round_trip = std::chrono::seconds(10);
constexpr float round_trip_smoothing = 0.2F;

/// It wraps, which differences forgive.
std::uint32_t stamp_of(Instant time) {
    return static_cast<std::uint32_t>(time.count());
}

} // namespace

bool Heartbeat::write_if_due(Instant now, ByteWriter& writer) {
    if (last_sent_ && now - *last_sent_ < heartbeat_interval) return false;
    last_sent_ = now;
    writer.write(stamp_of(now));
    if (heard_) writer.write(heard_->stamp + stamp_of(now - heard_->when));
    heard_.reset();
    return true;
}

void Heartbeat::read(Instant now, ByteReader& reader) {
    heard_ = {reader.read<std::uint32_t>(), now};
    if (reader.remaining() > 0) measure(Instant(stamp_of(now) - reader.read<std::uint32_t>()));
}

void Heartbeat::measure(Instant round_trip) {
    if (round_trip > longest_round_trip) return;
    const float seconds = seconds_in(round_trip);
    round_trip_ = round_trip_ ? *round_trip_ + (seconds - *round_trip_) * round_trip_smoothing : seconds;
}

} // namespace weft::net::detail
