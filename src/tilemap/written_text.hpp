#pragma once

// Text as both editors write it, and as a message repeats it.

#include <weft/core/color.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace weft::detail::tilemap {

/// Cut short if it is long, since a name is copied for everything that its owner holds.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// RGB, RRGGBB or AARRGGBB, with or without a '#' before it.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

} // namespace weft::detail::tilemap
