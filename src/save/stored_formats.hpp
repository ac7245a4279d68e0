#pragma once

#include <weft/save/detail/json_tree.hpp>
#include <weft/save/detail/stored_formats.hpp>

namespace weft::detail {

/// "is newer than this program", and by how much.
[[nodiscard]] std::string too_new(const FileFormat& known, std::uint64_t version);

/// Throws as `fail_at` does if the keys `weft` and `format` say that it is of another kind or newer.
void require_format(JsonNode root, const FileFormat& format);

/// What a whole file says that it is.
struct FileLabel {
    std::string kind; ///< Empty for JSON that does not say.
    std::uint64_t version = 1;
};

/// Fails if the file is truncated or corrupt.
[[nodiscard]] Result<FileLabel> packed_label(std::span<const std::byte> file);
/// The same for a packed file or JSON.
[[nodiscard]] Result<FileLabel> label_of(std::span<const std::byte> file);
[[nodiscard]] Result<> check_replaceable(const std::filesystem::path& path, const FileLabel& label);

} // namespace weft::detail
