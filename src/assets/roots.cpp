#include "roots.hpp"

#include "near_miss.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

/// Absolute, so that a later change of working folder moves nothing.
fs::path anchored(const fs::path& root) {
    std::error_code error;
    const fs::path path = root.empty() || root == "." ? fs::current_path(error) : fs::absolute(root, error);
    return error ? root : path;
}

/// A file that cannot be examined counts as present, so that reading it reports the real cause.
bool present(const fs::path& candidate) {
    std::error_code error;
    return fs::status(candidate, error).type() != fs::file_type::not_found;
}

} // namespace

Roots::Roots(const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) folders_.push_back(anchored(folder));
}

void Roots::add(const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    folders_.insert(folders_.begin(), anchored(folder));
}

std::vector<fs::path> Roots::list() const {
    const std::scoped_lock lock(mutex_);
    return folders_;
}

std::optional<fs::path> Roots::locate(AssetId id) const {
    const fs::path path(id.path());
    if (path.empty()) return std::nullopt;
    if (path.is_absolute()) return present(path) ? std::optional(path) : std::nullopt;
    for (const fs::path& folder : list())
        if (fs::path candidate = folder / path; present(candidate)) return candidate;
    return std::nullopt;
}

Result<fs::path> Roots::find(AssetId id) const {
    if (!id) return Error("an asset was asked for with an AssetId that names no file");
    if (std::optional<fs::path> path = locate(id)) return *std::move(path);

    const bool absolute = id.path().starts_with('/');
    std::string hint = absolute ? near_miss(id.path()) : "";
    std::string searched;
    for (const fs::path& folder : list()) {
        searched += concat(searched.empty() ? "" : ", ", folder.string());
        if (hint.empty()) hint = near_miss(id.path(), folder);
    }
    if (absolute) return Error(concat(id.path(), ": no such file", hint));
    return Error(concat(id.path(), ": no such file in ", searched.empty() ? "an empty list of roots" : searched, hint));
}

} // namespace weft::detail
