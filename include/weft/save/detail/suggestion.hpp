#pragma once

#include <span>
#include <string>
#include <string_view>

namespace weft::detail {

/// `; did you mean 'x'?`, or nothing if none of `known` is close.
[[nodiscard]] std::string suggestion(std::string_view name, std::span<const std::string_view> known);

} // namespace weft::detail
