#pragma once

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/net/link.hpp>

namespace weft::net::detail {

inline void check_packet_size(std::span<const std::byte> bytes) {
    if (bytes.empty() || bytes.size() > max_packet_bytes)
        throw Error(concat("a link carries packets of 1 to ", max_packet_bytes, " bytes, not ", bytes.size()));
}

} // namespace weft::net::detail
