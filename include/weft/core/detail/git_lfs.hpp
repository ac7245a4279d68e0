#pragma once

#include <string_view>

namespace weft::detail {

/// Whether a file is the stand-in that a clone holds until `git lfs pull` fetches the real one.
[[nodiscard]] inline bool is_git_lfs_pointer(std::string_view file) {
    return file.starts_with("version https://git-lfs");
}

} // namespace weft::detail
