#pragma once

// The files that outlive a release. Raise a version only with a reader for every earlier one.

#include <weft/save/container.hpp>
#include <weft/save/detail/json_tree.hpp>

#include <filesystem>

namespace weft::detail {

inline constexpr FileFormat save_format{"save", 1};
inline constexpr FileFormat replay_format{"replay", 1};
inline constexpr FileFormat prefab_format{"prefab", 1};
inline constexpr FileFormat sheet_format{"sheet", 1};
inline constexpr FileFormat tree_format{"tree", 1};
inline constexpr FileFormat block_list_format{"block list", 1};

/// Throws as `fail_at` does if the keys `weft` and `format` say that it is of another kind or newer.
void require_format(JsonNode root, const FileFormat& format);

/// Fails if a later release wrote the file, in a format that this one cannot read and so must not replace.
[[nodiscard]] Result<> check_replaceable(const std::filesystem::path& path);

} // namespace weft::detail
