#include <weft/assets/assets.hpp>

#include "assets_state.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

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

} // namespace

Assets::Assets() : Assets(default_roots()) {}

Assets::Assets(const std::vector<fs::path>& roots) : state_(std::make_shared<State>(roots)) {}

void Assets::add_root(const fs::path& root) {
    state_->roots->add(root);
}

std::vector<fs::path> Assets::roots() const {
    return state_->roots->list();
}

Result<fs::path> Assets::find(AssetId id) const {
    return state_->roots->find(id);
}

Result<Asset> Assets::read(AssetId id) const {
    {
        const std::scoped_lock lock(state_->mutex);
        if (const auto found = state_->cache.find(id); found != state_->cache.end())
            return Asset{found->second.bytes, found->second.hash};
    }

    const auto path = find(id);
    if (!path) return path.error();
    // A replay or a prefab can name any path, and such a read may never end.
    if (std::error_code unknown; fs::is_other(*path, unknown))
        return Error(concat(id.path(), ": is a pipe or a device, not a file"));
    auto bytes = read_file(*path);
    if (!bytes) return bytes.error();
    const Hash hash = hash_bytes(*bytes);

    // If two threads raced to read the file, both get the bytes of the first.
    const std::scoped_lock lock(state_->mutex);
    const auto& kept = state_->cache.try_emplace(id, State::Contents{std::move(*bytes), hash}).first->second;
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

void Assets::set_live_options(LiveOptions options) {
    state_->loader.set_options(options);
}

LiveOptions Assets::live_options() const {
    return state_->loader.options();
}

LoadProgress Assets::progress() const {
    return state_->loader.tally().progress();
}

void Assets::wait() const {
    state_->loader.wait();
}

void Assets::reload_changed() const {
    state_->loader.reload_changed();
}

std::uint64_t Assets::revision() const {
    return state_->loader.tally().revision();
}

void Assets::unload(AssetId id) const {
    state_->loader.unload(id);
}

} // namespace weft
