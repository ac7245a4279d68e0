#include <weft/assets/assets.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <map>
#include <mutex>

namespace weft {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> default_roots() {
    std::error_code error;
    const fs::path program = fs::read_symlink("/proc/self/exe", error);
    if (error) return {"assets", "."};
    const fs::path beside = program.parent_path() / "assets";
    return {beside / program.filename(), beside, "."};
}

/// Absolute, so that a later change of working folder moves nothing.
fs::path anchored(const fs::path& root) {
    std::error_code error;
    const fs::path path = root.empty() || root == "." ? fs::current_path(error) : fs::absolute(root, error);
    return error ? root : path;
}

struct Contents {
    std::vector<std::byte> bytes;
    Hash hash = 0;
};

} // namespace

struct Assets::State {
    std::mutex mutex;
    std::vector<fs::path> roots;
    std::map<AssetId, Contents> cache;
};

Assets::Assets() : Assets(default_roots()) {}

Assets::Assets(const std::vector<fs::path>& roots) : state_(std::make_shared<State>()) {
    for (const fs::path& root : roots) state_->roots.push_back(anchored(root));
}

void Assets::add_root(const fs::path& root) {
    const std::scoped_lock lock(state_->mutex);
    state_->roots.insert(state_->roots.begin(), anchored(root));
}

std::vector<fs::path> Assets::roots() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->roots;
}

Result<fs::path> Assets::find(AssetId id) const {
    const fs::path path(id.path());
    if (path.empty()) return Error("an asset was asked for with an AssetId that names no file");

    // A file that cannot be examined counts as found, so that reading it reports the real cause.
    const auto present = [](const fs::path& candidate) {
        std::error_code error;
        return fs::status(candidate, error).type() != fs::file_type::not_found;
    };
    if (path.is_absolute()) {
        if (present(path)) return path;
        return Error(concat(id.path(), ": no such file"));
    }

    std::string searched;
    for (const fs::path& root : roots()) {
        if (present(root / path)) return root / path;
        searched += concat(searched.empty() ? "" : ", ", root.string());
    }
    return Error(concat(id.path(), ": no such file in ", searched.empty() ? "an empty list of roots" : searched));
}

Result<Asset> Assets::read(AssetId id) const {
    {
        const std::scoped_lock lock(state_->mutex);
        if (const auto found = state_->cache.find(id); found != state_->cache.end())
            return Asset{found->second.bytes, found->second.hash};
    }

    const auto path = find(id);
    if (!path) return path.error();
    auto bytes = read_file(*path);
    if (!bytes) return bytes.error();
    const Hash hash = hash_bytes(*bytes);

    // If two threads raced to read the file, both get the bytes of the first.
    const std::scoped_lock lock(state_->mutex);
    const Contents& kept = state_->cache.try_emplace(id, Contents{std::move(*bytes), hash}).first->second;
    return Asset{kept.bytes, kept.hash};
}

std::vector<AssetRecord> Assets::records() const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<AssetRecord> records;
    records.reserve(state_->cache.size());
    for (const auto& [id, contents] : state_->cache) records.push_back({id.to_text(), contents.hash});
    std::ranges::sort(records, {}, &AssetRecord::path);
    return records;
}

} // namespace weft
