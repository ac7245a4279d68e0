#pragma once

#include "loader.hpp"

#include <weft/assets/assets.hpp>

#include <map>
#include <mutex>

namespace weft {

struct Assets::State {
    struct Contents {
        std::vector<std::byte> bytes;
        Hash hash = 0;
    };

    explicit State(const std::vector<std::filesystem::path>& folders)
        : roots(std::make_shared<detail::Roots>(folders)), loader(roots) {}

    std::shared_ptr<detail::Roots> roots;
    std::mutex mutex; ///< Guards the cache.
    std::map<AssetId, Contents> cache;
    detail::Loader loader;
};

} // namespace weft
