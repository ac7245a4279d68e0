#pragma once

#include "tiled_node.hpp"

namespace weft::detail::tilemap::tiled {

/// In order of name, as Tiled shows them.
[[nodiscard]] Properties read_properties(Sources& sources, const Node& owner);
/// Before 1.2, JSON had a dictionary of values, and another of their types.
[[nodiscard]] Properties read_dictionary(Sources& sources, const Node& values, const std::optional<Node>& types);

/// Those of `base` that `own` lacks, and all of `own`.
[[nodiscard]] Properties merged(Properties base, Properties own);

/// A property that is true or false. Old files have only text, so that counts too.
[[nodiscard]] std::optional<bool> switch_of(const Properties& properties, std::string_view name);

/// About how much memory a copy takes.
[[nodiscard]] std::size_t bytes_in(std::span<const Property> properties);

} // namespace weft::detail::tilemap::tiled
