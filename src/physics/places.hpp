#pragma once

#include <weft/scene/transform.hpp>

#include <vector>

namespace weft::detail::physics {

/// Where an entity is once its ancestors are counted.
struct Place {
    Transform transform;
    Entity owner; ///< The nearest of itself and its ancestors to have a `Body` or a `Character`, if any has.
    std::uint32_t depth = 0;
    bool placed = false; ///< Whether it or an ancestor has a `Transform`.
};

/// Works out each place once, however deep the hierarchy. `WorldTransform` will not do: it is a tick old.
class Places {
public:
    /// Call it whenever a `Transform` may have changed.
    void forget() { ++round_; }
    /// Of a living entity.
    [[nodiscard]] Place of(const World& world, Entity entity);

private:
    struct Known {
        std::uint64_t round = 0;
        Place place;
    };

    std::vector<Known> by_index_;
    std::vector<Entity> unknown_;
    std::uint64_t round_ = 1;
};

} // namespace weft::detail::physics
