#pragma once

#include <weft/ecs/detail/single_change.hpp>

namespace weft {

/// `World::add` and `World::remove` for one sparse component, with its storage already looked up: for a hot loop.
/// It checks and does all that they do, and stays valid for as long as the world lives.
template <class T>
class SparseSet {
    static_assert(detail::Sparse<T>, "give the type static constexpr weft::Storage storage = weft::Storage::Sparse");

public:
    void add(Entity entity, T component) const { detail::add_one(*world_, *set_, entity, component); }
    void remove(Entity entity) const { detail::remove_one<T>(*world_, *set_, entity); }

private:
    friend class World;

    explicit SparseSet(detail::WorldState& world) : world_(&world), set_(&detail::require_set(world, type_of<T>())) {}

    detail::WorldState* world_;
    detail::SetState* set_;
};

} // namespace weft
