#include "layout.hpp"

namespace weft::detail::physics {

void Layout::prepare_searches() {
    if (filed_bounds_.size() != bounds_.size()) {
        has_moved_.assign(bounds_.size(), 0);
        filed_bounds_ = bounds_;
    }
    for (std::size_t index = 0; index < bounds_.size(); ++index)
        if (bounds_[index] != filed_bounds_[index]) has_moved_[index] = 1;
    for (SpatialHash* hash : {&still_, &moving_}) {
        proxies_.clear();
        for (PartIndex index = 0; index < parts_.size(); ++index)
            if ((has_moved_[index] != 0) == (hash == &moving_))
                proxies_.push_back({bounds_[index], parts_[index].layer, Layers::All, index});
        hash->build(proxies_);
    }
}

void Layout::search(const Bounds& bounds, Layers mask, FunctionRef<void(PartIndex)> visit) const {
    for (const SpatialHash* hash : {&still_, &moving_}) hash->search({bounds, Layers::All, mask}, visit);
}

void Layout::search_along(const Bounds& bounds, Vec2 motion, Layers mask, FunctionRef<void(PartIndex)> visit) const {
    for (const SpatialHash* hash : {&still_, &moving_}) hash->search_along({bounds, Layers::All, mask}, motion, visit);
}

} // namespace weft::detail::physics
