#include <weft/assets/asset_id.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <shared_mutex>

namespace weft {
namespace {

/// Entries are never removed, so views of them stay valid.
class NameTable {
public:
    std::string_view find(Hash hash) const {
        const std::shared_lock lock(mutex_);
        const auto found = paths_.find(hash);
        return found == paths_.end() ? std::string_view() : found->second;
    }

    void add(Hash hash, const std::string& path) {
        const std::scoped_lock lock(mutex_);
        const std::string& known = paths_.try_emplace(hash, path).first->second;
        if (known != path)
            throw Error(concat("the asset paths '", known, "' and '", path, "' have the same hash; rename one"));
    }

private:
    mutable std::shared_mutex mutex_;
    std::map<Hash, std::string> paths_{{0, ""}};
};

NameTable& names() {
    static NameTable table;
    return table;
}

std::string normalised(std::string_view path) {
    std::string text(path);
    std::ranges::replace(text, '\\', '/');
    return std::filesystem::path(text).lexically_normal().generic_string();
}

} // namespace

AssetId::AssetId(std::string_view path) {
    if (path.empty()) return;
    // A known path in normal form, the usual case, allocates nothing.
    hash_ = hash_text(path);
    if (names().find(hash_) == path) return;

    const std::string normal = normalised(path);
    hash_ = hash_text(normal);
    names().add(hash_, normal);
}

std::string_view AssetId::path() const {
    return names().find(hash_);
}

std::string AssetId::to_text() const {
    return std::string(path());
}

AssetId AssetId::from_text(std::string_view text) {
    return {text};
}

} // namespace weft
