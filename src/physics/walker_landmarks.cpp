// A character is not told how things move. It remembers where those near it were, and compares.

#include "crowd.hpp"

#include <weft/ecs/world.hpp>

#include <algorithm>

namespace weft::detail::physics {
namespace {

Landmark landmark_of(const World& world, Entity entity) {
    if (!entity) return {};
    const Transform place = placement(world, entity);
    return {entity, place.position, place.rotation, place.teleports};
}

/// Zero across a teleport, and for a landmark that makes no sense.
Vec2 shift_between(const Landmark& then, const Landmark& now, Vec2 point) {
    if (then.entity != now.entity || then.teleports != now.teleports) return {};
    Vec2 shift = now.position - then.position;
    if (now.rotation != then.rotation) {
        const Vec2 arm = point - then.position;
        shift += rotate(arm, now.rotation - then.rotation) - arm;
    }
    return length(shift) <= max_coordinate ? shift : Vec2{};
}

/// Null for one that the walker did not know, or that has been teleported or taken away.
const Landmark* recall(const Crowd& crowd, const Walker& walker, Entity entity, Landmark& now) {
    const std::vector<Landmark>& nearby = walker.memory().nearby;
    const auto then = std::ranges::lower_bound(nearby, entity, {}, &Landmark::entity);
    if (then == nearby.end() || then->entity != entity) return nullptr;
    if (!crowd.step.world.alive(entity) || crowd.layout.parts_of(entity).empty()) return nullptr;
    now = landmark_of(crowd.step.world, entity);
    return now.teleports == then->teleports ? &*then : nullptr;
}

/// What moves less than this in a step is seen before it arrives.
float watch_distance(const Crowd& crowd, const Walker& walker) {
    return math::max(math::max(walker.gait.width, walker.gait.height), 0.3F * crowd.step.tolerances.metre);
}

} // namespace

Transform placement(const World& world, Entity entity) {
    thread_local std::vector<const Transform*> line;
    line.clear();
    for (; entity; entity = world.parent(entity))
        if (const auto* transform = world.try_get<Transform>(entity)) line.push_back(transform);
    if (line.empty()) return {};
    Transform placed = *line.back();
    for (std::size_t index = line.size() - 1; index-- > 0;) placed = combine(placed, *line[index]);
    return placed;
}

void take_bearings(const Crowd& crowd, Walker& walker) {
    const World& world = crowd.step.world;
    CharacterMemory& memory = walker.memory();
    walker.parent = landmark_of(world, world.parent(walker.entity));
    const Landmark self = landmark_of(world, walker.entity);
    const Vec2 expected = memory.self.position + shift_between(memory.parent, walker.parent, memory.self.position);
    walker.just_placed = memory.self.entity != self.entity || memory.self.teleports != self.teleports ||
                         !(distance(self.position, expected) <= watch_distance(crowd, walker));
    if (walker.just_placed) memory.nearby.clear();
}

Vec2 shift_of(const Crowd& crowd, const Walker& walker, Entity entity, Vec2 point) {
    Landmark now;
    const Landmark* then = recall(crowd, walker, entity, now);
    if (then == nullptr) return {};
    Vec2 shift = shift_between(*then, now, point);
    if (const Vec2 shared = shift_between(walker.memory().parent, walker.parent, point); shared != Vec2{}) {
        shift -= shared;
        if (length(shift) < walker.gait.skin / 16) shift = {}; // All that is left of a common parent's is rounding.
    }
    if (const Walker* other = crowd.find(crowd.layout.parts_of(entity).front().owner)) shift += other->offset;
    return shift;
}

float turn_since(const Crowd& crowd, const Walker& walker, Entity entity) {
    Landmark now;
    const Landmark* then = recall(crowd, walker, entity, now);
    if (then == nullptr) return 0;
    const float turn = (now.rotation - then->rotation) - (walker.parent.rotation - walker.memory().parent.rotation);
    return math::is_finite(turn) ? math::wrap_angle(turn) : 0;
}

void note_landmarks(const Crowd& crowd, Walker& walker) {
    const World& world = crowd.step.world;
    CharacterMemory& memory = walker.memory();
    memory.self = landmark_of(world, walker.entity);
    memory.parent = landmark_of(world, walker.parent.entity);

    std::vector<Landmark>& nearby = memory.nearby;
    nearby.clear();
    if (walker.state().grounded) nearby.push_back({.entity = walker.state().ground});
    const Bounds bounds{walker.bounds.low + walker.offset, walker.bounds.high + walker.offset};
    crowd.search(bounds.grown(watch_distance(crowd, walker)), {}, [&](const Part& part) {
        const bool solid =
            std::ranges::any_of(walker.limbs, [&](const Limb& limb) { return can_meet(*limb.part, part); });
        if (solid && crowd.find(part.owner) == nullptr && !is_dynamic(world, part))
            nearby.push_back({.entity = part.entity});
    });
    std::ranges::sort(nearby, {}, &Landmark::entity);
    nearby.erase(std::ranges::unique(nearby, {}, &Landmark::entity).begin(), nearby.end());
    for (Landmark& landmark : nearby) landmark = landmark_of(world, landmark.entity);
}

} // namespace weft::detail::physics
