#pragma once

#include <weft/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace weft {

inline constexpr std::size_t max_file_size = std::size_t{1} << 30U;

/// A whole file. The error names it and the cause: missing, a folder, not permitted, or more than `limit` bytes,
/// which is refused before any memory is set aside.
[[nodiscard]] Result<std::vector<std::byte>> read_file(const std::filesystem::path& path,
                                                       std::size_t limit = max_file_size);

/// Replaces a file, so that after a failure or a power cut it holds all of the old bytes or all of the new.
/// Its folder must exist. An old file keeps its permissions, and a symbolic link stays one. A pipe or a device
/// is written directly.
Result<> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

} // namespace weft
