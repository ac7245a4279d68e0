#pragma once

// The ways that Tiled writes a layer's tiles.

#include "tiled_node.hpp"

#include <weft/core/function_ref.hpp>

namespace weft::detail::tilemap::tiled {

enum class Packing : std::uint8_t { Csv, Base64, Deflated, Zstd };

[[nodiscard]] Packing packing_of(const Node& layer);

/// Fails, as `data`, for a character that base64 lacks.
[[nodiscard]] std::vector<std::byte> from_base64(const Node& data);

/// Hands over the global ids in `data` a row at a time, and fails unless there are `size.x` by `size.y` of them.
/// No more is ever unpacked than one block beyond that size.
void read_rows(const Node& data, Packing packing, IVec2 size,
               FunctionRef<void(int y, std::span<const std::uint32_t> gids)> take);

} // namespace weft::detail::tilemap::tiled
