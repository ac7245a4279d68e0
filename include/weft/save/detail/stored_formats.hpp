#pragma once

// The files that outlive a release. Raise a version only with a reader for every earlier one.

#include <weft/save/container.hpp>

#include <filesystem>

namespace weft::detail {

inline constexpr FileFormat save_format{"save", 1};
inline constexpr FileFormat replay_format{"replay", 1};
inline constexpr FileFormat prefab_format{"prefab", 1};

/// Fails if a later release wrote the file, in a format that this one cannot read and so must not replace.
[[nodiscard]] Result<> check_replaceable(const std::filesystem::path& path);

} // namespace weft::detail
