#pragma once

// A string of bytes as its difference from another: stretches of new bytes, and between them stretches of the base.

#include "bits.hpp"

namespace weft::net::detail::replica {

/// Takes about the bytes that have changed, wherever they lie. O(n log n) in what lies between the first and the last.
void write_blob(BitWriter& writer, std::span<const std::byte> base, std::span<const std::byte> blob);
/// What it gives is never longer than the base and the data together. Throws for bad data.
[[nodiscard]] std::vector<std::byte> read_blob(BitReader& reader, std::span<const std::byte> base);

} // namespace weft::net::detail::replica
