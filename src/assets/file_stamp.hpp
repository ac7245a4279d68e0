#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace weft::detail {

/// What the file system says of a file without opening it, links followed. All zeros if there is none.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0; ///< Tells a file that was renamed into place.
    std::int64_t size = 0;
    std::chrono::nanoseconds modified{};
    std::chrono::nanoseconds changed{}; ///< Moves even when a tool puts `modified` back.

    [[nodiscard]] static FileStamp of(const std::filesystem::path& path);

    /// Whether the file system's clock may not have moved since, so that another write could leave the stamp as it is.
    [[nodiscard]] bool fresh() const;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

} // namespace weft::detail
