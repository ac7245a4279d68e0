#pragma once

#include <weft/core/rect.hpp>
#include <weft/devtools/devtools.hpp>

#include <map>

namespace weft::detail {

class Banners {
public:
    void put(std::string_view topic, Banner banner) {
        by_topic_[std::string(topic)] = std::move(banner);
        fresh_ = true;
    }
    void remove(std::string_view topic) { by_topic_.erase(std::string(topic)); }
    [[nodiscard]] bool empty() const { return by_topic_.empty(); }

    /// Shows them in the middle of `area`'s top, and then ages them by `dt` seconds.
    void show(Ui& ui, Rect area, float dt);

private:
    std::map<std::string, Banner> by_topic_;
    bool fresh_ = false;
};

} // namespace weft::detail
