#pragma once

#include <weft/net/link.hpp>

namespace weft::net::detail {

/// `seconds` must be finite.
[[nodiscard]] inline Instant span_of_seconds(float seconds) {
    return std::chrono::round<Instant>(std::chrono::duration<double>(static_cast<double>(seconds)));
}

[[nodiscard]] inline float seconds_in(Instant span) {
    return std::chrono::duration<float>(span).count();
}

} // namespace weft::net::detail
