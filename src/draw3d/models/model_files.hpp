#pragma once

#include <weft/assets/live.hpp>
#include <weft/draw3d/model.hpp>

#include <map>

namespace weft::detail::draw3d {

/// Model files, as they load and reload.
class ModelFiles {
public:
    explicit ModelFiles(const Assets& assets) : assets_(assets) {}

    /// Null while the file loads, or if it has never been good. Another pointer after each reload.
    [[nodiscard]] std::shared_ptr<const Model> get(AssetId file, bool wait);
    [[nodiscard]] bool failed(AssetId file) const;
    /// Lets go of it, so that `Assets::unload` frees its memory.
    void forget(AssetId file) { files_.erase(file); }

private:
    Assets assets_;
    std::map<AssetId, Live<Model>> files_;
};

} // namespace weft::detail::draw3d
