#pragma once

// Which resources a world has had and lost. That is no part of its value, so snapshots and hashes leave it out, but a
// save keeps it, to tell a resource that a game removed from one that an update added.

#include <vector>

namespace weft {

class World;
struct TypeInfo;

namespace detail {

/// Sorted by name.
[[nodiscard]] std::vector<const TypeInfo*> absent_resources(const World& world);
/// As if the world had once had it. Does nothing to one that it has.
void remember_resource(World& world, const TypeInfo& type);

} // namespace detail
} // namespace weft
