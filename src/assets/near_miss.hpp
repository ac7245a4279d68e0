#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weft::detail {

/// For the end of a message that there is no `path`: names a file under `folder` whose path differs only in letter
/// case or slashes. Empty if there is none.
[[nodiscard]] std::string near_miss(std::string_view path, const std::filesystem::path& folder);

/// The same for a path as the system reads it: absolute, or from the working folder.
[[nodiscard]] std::string near_miss(std::string_view path);

} // namespace weft::detail
