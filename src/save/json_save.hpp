#pragma once

// What the writer and the readers of JSON saves share.

#include <weft/save/detail/json_tree.hpp>

namespace weft::detail {

/// Parses a JSON save, and checks its kind, its format and the shape of its sections. Throws as `fail_at` does.
[[nodiscard]] JsonTree parse_json_save(std::span<const std::byte> file);

/// Throws unless it is a whole number that fits.
[[nodiscard]] std::uint32_t require_count(JsonNode node);

} // namespace weft::detail
