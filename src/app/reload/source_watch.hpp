#pragma once

#include "file_handle.hpp"

#include <filesystem>
#include <map>

namespace weft::detail {

/// Notices when a C++ or CMake file is written, replaced or removed anywhere under a folder, but for hidden folders and
/// CMake's build folders. It watches the folders and not the files, since many editors save by renaming.
class SourceWatch {
public:
    /// Throws if the folder cannot be watched.
    explicit SourceWatch(std::filesystem::path root);

    /// Since the last call. It does not wait.
    [[nodiscard]] bool changed();

private:
    /// Returns whether there is a source in it.
    bool add_tree(const std::filesystem::path& folder);
    /// Returns whether the event is a change to a source.
    bool hear(int watch, std::uint32_t mask, std::string_view name);

    std::filesystem::path root_;
    FileHandle events_;
    std::map<int, std::filesystem::path> folders_;
    bool warned_ = false;
};

} // namespace weft::detail
