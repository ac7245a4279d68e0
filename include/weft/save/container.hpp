#pragma once

// The frame around binary saves and replays: what the file is, its version, a checksum, and a zstd body.

#include <weft/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// The most that a file's body may hold before compression.
inline constexpr std::size_t max_body_size = std::size_t{1} << 30U;

struct FileFormat {
    std::string_view kind;     ///< One to eight lower-case letters, such as "save" or "replay".
    std::uint32_t version = 1; ///< The one that is written, and the newest that is read.
};

struct Unpacked {
    std::uint32_t version = 1;
    std::vector<std::byte> body;
};

/// Fails if the body is larger than `max_body_size`. Throws for a kind that is not one to eight letters.
[[nodiscard]] Result<std::vector<std::byte>> pack_file(const FileFormat& format, std::span<const std::byte> body);

/// The error begins with `name`, and says whether the file is foreign, of another kind, truncated, corrupt, newer or
/// too large. All of those are found before memory is set aside for the body.
[[nodiscard]] Result<Unpacked> unpack_file(const FileFormat& format, std::span<const std::byte> file,
                                           std::string_view name);

/// Whether it begins as a packed file does, however little of it there is.
[[nodiscard]] bool looks_packed(std::span<const std::byte> file);

/// What a packed file of any kind and version is. Fails as `unpack_file` does if it is foreign, truncated or corrupt.
[[nodiscard]] Result<std::string> packed_kind(std::span<const std::byte> file, std::string_view name);

} // namespace weft
