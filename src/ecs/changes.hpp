#pragma once

// Spawning, adding, removing and destroying, with loops and observers taken into account.
// Whoever is handed raw places fills them in, and then calls `finish_change`.

#include "staging.hpp"

namespace weft::detail {

/// Brings a reserved handle to life. `plan`, if given, is that of `components`, and spares the search for a table.
void place_new(WorldData& world, Entity entity, Components components, BundlePlan* plan, std::byte** places);
/// Lets later spawns of this shape skip all but the new row, if that is all they need.
void allow_quick_spawn(WorldData& world, ShapeIndex shape, const BundlePlan& plan);
/// The entity must be alive. A component that it already has is destroyed first.
void place_added(WorldData& world, Entity entity, Components components, std::byte** places);
std::byte* place_added(WorldData& world, Entity entity, Component& component);

inline void finish_change(WorldData& world) {
    if (world.has_notices) deliver_notices(world);
}

void remove(WorldData& world, Entity entity, Component& component);
/// These two run no observer, and leave the hierarchy alone.
void remove_quietly(WorldData& world, Entity entity, Component& component);
void destroy_quietly(WorldData& world, Entity entity);

// observers.cpp

void post_notice(WorldData& world, Entity entity, Component& component, Change change);

/// Tells observers of removals that are about to happen, each at most once while the scope lasts.
class RemovalScope {
public:
    explicit RemovalScope(WorldData& world) : world_(&world), first_(world.removals.size()) {}
    RemovalScope(const RemovalScope&) = delete;
    RemovalScope& operator=(const RemovalScope&) = delete;
    ~RemovalScope() { world_->removals.resize(first_); }

    /// Returns whether any observer ran, and so may have changed anything.
    bool announce(Entity entity, Component& component);
    bool announce_all(Entity entity);

private:
    WorldData* world_;
    std::size_t first_;
};

// hierarchy.cpp

void destroy_with_descendants(WorldData& world, Entity root);

// resources.cpp

/// Ends a tick or a frame: drops the events that every system has had its turn to see.
void age_events(WorldData& world);
EventSpan events_due(const WorldData& world, const TypeInfo& type, std::uint32_t turn);
void require_role(const WorldData& world, const TypeInfo& resource);

} // namespace weft::detail
