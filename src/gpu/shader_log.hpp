#pragma once

#include <string>
#include <string_view>

namespace weft::gpu::detail {

/// Rewrites a compiler's log so that each of its lines starts "name:line: ", or "name: " if it gives no place.
[[nodiscard]] std::string with_file_and_line(std::string_view log, std::string_view name);

} // namespace weft::gpu::detail
