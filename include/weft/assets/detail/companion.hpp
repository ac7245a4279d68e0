#pragma once

#include <weft/assets/files.hpp>

namespace weft::detail {

/// As `read_file`. Called from a `Decode`, it also has the file being decoded load again when this one changes or
/// appears.
[[nodiscard]] Result<std::vector<std::byte>> read_companion(const std::filesystem::path& path);

} // namespace weft::detail
