#pragma once

#include "faults.hpp"
#include "form.hpp"
#include "spatial_hash.hpp"

#include <weft/physics/collider.hpp>

#include <span>

namespace weft::detail::physics {

/// A place in `Layout::parts`.
using PartIndex = std::uint32_t;

/// One collider, placed in the world.
struct Part {
    Form form;
    Entity entity;
    Entity owner; ///< The entity whose `Body` or `Character` it belongs to, or else `entity`.
    Layers layer = Layers::Default;
    Layers mask = Layers::All;
    float density = 0;
    float friction = 0;
    float restitution = 0;
    Vec2 up{0, -1};           ///< Its entity's -y in the world: the side from which a one-way part or tile is solid.
    std::uint16_t number = 0; ///< Among its entity's colliders.
    bool trigger = false;
    bool one_way = false;
    bool events = true;
};

/// Whether the two have different owners, and layers that meet.
[[nodiscard]] inline bool can_meet(const Part& a, const Part& b) {
    return (a.layer & b.mask) != Layers::None && (b.layer & a.mask) != Layers::None && a.owner != b.owner;
}

/// Every sound collider of a world at one moment. It follows from the world's value alone, and points into no world.
class Layout {
public:
    /// O(colliders). Leaves out, and reports, the parts that are not sound.
    void read(const World& world, Faults& faults);

    /// By their entity's index, and then their number.
    [[nodiscard]] std::span<const Part> parts() const;
    /// O(1).
    [[nodiscard]] std::span<const Part> parts_of(Entity entity) const;

    /// Readies the searches, which any number of threads may then make. Cheap if no bounds have changed.
    void prepare_searches();
    /// Visits, once each and in no fixed order, the parts on a layer of `mask` whose bounds overlap `bounds`.
    void search(const Bounds& bounds, Layers mask, FunctionRef<void(PartIndex)> visit) const;
    /// The same for at least those that `bounds` meets as it moves. It costs as much as the way is long.
    void search_along(const Bounds& bounds, Vec2 motion, Layers mask, FunctionRef<void(PartIndex)> visit) const;
};

} // namespace weft::detail::physics
