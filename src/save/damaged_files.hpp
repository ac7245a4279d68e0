#pragma once

#include <weft/core/result.hpp>

#include <filesystem>
#include <span>

namespace weft::detail {

/// Keeps what a refused save holds as `NAME.damaged`, or `NAME.damaged-2` and so on, which nothing overwrites. Returns
/// where. The same contents are kept only once.
[[nodiscard]] Result<std::filesystem::path> keep_damaged(const std::filesystem::path& path,
                                                         std::span<const std::byte> contents);

} // namespace weft::detail
