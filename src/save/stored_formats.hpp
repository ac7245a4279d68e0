#pragma once

#include <weft/save/detail/stored_formats.hpp>

namespace weft::detail {

/// "is newer than this program", and by how much.
[[nodiscard]] std::string too_new(const FileFormat& known, std::uint64_t version);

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
