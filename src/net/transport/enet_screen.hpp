#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace weft::net::detail {

/// What can be told of a UDP datagram before ENet acts on it.
struct Screening {
    std::optional<std::uint16_t> slot; ///< Which of the host's peers it claims to be from.
    /// Whether it holds only what a Weft link sends. ENet would allocate for a fragment whatever that asks for, and
    /// would pass over a packet that is too long in silence.
    bool acceptable = false;
};

[[nodiscard]] Screening screen_datagram(std::span<const std::byte> datagram);

} // namespace weft::net::detail
