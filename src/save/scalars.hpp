#pragma once

// Numbers as the text of a JSON value, both ways.

#include <weft/save/detail/json_tree.hpp>

#include <weft/core/value.hpp>

namespace weft::detail {

/// Adds a float of 4 or 8 bytes so that it reads back bit for bit. Those that JSON lacks become text.
void add_float(JsonTree& tree, std::string_view key, std::span<const std::byte> bytes);

enum class Fit : std::uint8_t {
    Exact,
    Rounded,    ///< The target was given the nearest value that it can hold.
    OutOfRange, ///< For this and the next, the target is as it was.
    WrongKind,
};

[[nodiscard]] Fit read_bool(JsonNode node, Value target);
/// For an `Int`, a `UInt`, or an `Enum` that is given by number.
[[nodiscard]] Fit read_integer(JsonNode node, Value target);
[[nodiscard]] Fit read_float(JsonNode node, Value target);
[[nodiscard]] Fit read_text(JsonNode node, Value target);

} // namespace weft::detail
