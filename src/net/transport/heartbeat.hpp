#pragma once

#include <weft/core/bytes.hpp>
#include <weft/net/link.hpp>

namespace weft::net::detail {

/// Shows that a connection lives, and measures its round trip. A beat carries the sender's time, and the time of the
/// last beat that it heard plus how long it has held that.
class Heartbeat {
public:
    /// Returns false if none is due.
    [[nodiscard]] bool write_if_due(Instant now, ByteWriter& writer);
    /// Throws for one that is cut short.
    void read(Instant now, ByteReader& reader);
    void measure(Instant round_trip);

    /// Seconds.
    [[nodiscard]] float round_trip() const { return round_trip_.value_or(0); }

private:
    struct Heard {
        std::uint32_t stamp = 0;
        Instant when{};
    };

    std::optional<Instant> last_sent_;
    std::optional<Heard> heard_;
    std::optional<float> round_trip_;
};

} // namespace weft::net::detail
