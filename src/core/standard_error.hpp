#pragma once

#include <string_view>

namespace weft::detail {

/// Writes UTF-8 to standard error in one piece.
void write_to_standard_error(std::string_view text);

} // namespace weft::detail
