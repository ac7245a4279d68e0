#include "model_files.hpp"

#include <weft/assets/detail/companion.hpp>

namespace weft {
namespace {

Result<Model> decode_model_on_disk(std::span<const std::byte> bytes, std::string_view path) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return decode_model(bytes, path, [&](std::string_view beside) { return detail::read_companion(folder / beside); });
}

} // namespace

Result<Model> load_model(const std::filesystem::path& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    if (!bytes) return bytes.error();
    return decode_model_on_disk(*bytes, path.string());
}

std::shared_ptr<const Model> detail::draw3d::ModelFiles::get(AssetId file, bool wait) {
    const auto [entry, added] = files_.try_emplace(file);
    Live<Model>& live = entry->second;
    if (added || live.unloaded()) live = load_live<Model>(assets_, file, decode_model_on_disk, "drawing a placeholder");
    return wait ? live.wait() : live.get();
}

bool detail::draw3d::ModelFiles::failed(AssetId file) const {
    const auto entry = files_.find(file);
    return entry != files_.end() && entry->second.state() == LoadState::Failed;
}

} // namespace weft
