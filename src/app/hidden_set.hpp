#pragma once

#include "index_set.hpp"

#include <weft/ecs/world.hpp>

namespace weft::detail {

/// A world's entities that are `Hidden`, or are under one that is.
class HiddenSet {
public:
    void find(const World& world);
    [[nodiscard]] bool contains(std::uint32_t index) const { return indices_.contains(index); }

private:
    IndexSet indices_;
    std::vector<Entity> to_hide_;
};

} // namespace weft::detail
