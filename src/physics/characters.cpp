// The characters' stage of a step. Every move is swept against where the others have got to, so two characters cannot
// end up overlapping.

#include "crowd.hpp"
#include "pair_records.hpp"

#include <weft/ecs/world.hpp>
#include <weft/scene/motion.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {
namespace {

constexpr int max_tiers = 64;

void begin_step(Crowd& crowd, Walker& walker) {
    CharacterState& state = walker.state();
    take_bearings(crowd, walker);
    walker.was_crushed = std::exchange(state.crushed, false);
    state.jumped = false;
    state.landed = false;
    state.landing_speed = 0;
    state.ceiling = {};
    if (walker.just_placed) {
        state.ground_velocity = {};
        leave_ground(walker);
        state.wall = {};
        state.memory.crusher = {};
        state.memory.coyote_left = 0;
    }
    walker.rising = !state.grounded && dot(walker.velocity, walker.gait.up) > 0;
    if (state.grounded && crowd.step.world.alive(state.ground))
        if (const auto parts = crowd.layout.parts_of(state.ground); !parts.empty())
            walker.carrier = crowd.find(parts.front().owner);
}

void take_turn(Crowd& crowd, Walker& walker) {
    CharacterState& state = walker.state();
    const Vec2 up = walker.gait.up;
    if (walker.carrier != nullptr) ride(crowd, walker);
    // One that is put down on the ground has not landed on it.
    if (walker.just_placed && !walker.character->top_down && dot(walker.velocity, up) <= 0)
        state.grounded = find_footing(crowd, walker);

    const Entity last_wall = std::exchange(state.wall, {});
    move_walker(crowd, walker, steer(crowd, walker));
    if (!state.wall && last_wall) {
        const auto beside = crowd.cast(walker, walker.offset, state.wall_normal * (-2 * walker.gait.skin));
        if (beside && dot(beside->normal, state.wall_normal) > 0.9F) state.wall = beside->part->entity;
    }
    if (!state.wall) state.wall_normal = {};
    if (state.memory.jump_speed > 0) state.memory.jump_speed = math::max(dot(walker.velocity, up), 0.0F);
}

/// Adds what it rests against to what it has struck, so that a contact lasts while nothing moves.
void feel_around(Crowd& crowd, const Walker& walker) {
    const float skin = walker.gait.skin;
    const float margin = skin + crowd.step.tolerances.slop;
    crowd.overlaps(walker, walker.offset, margin, Crowd::Pieces::Exposed, [&](const Obstacle& found) {
        const bool passing = found.one_way && (!walker.state().grounded || found.distance < -skin ||
                                               dot(found.normal, found.part->up) < one_way_cosine);
        if (!passing) crowd.touch(found, skin - found.distance);
    });
}

/// Leaves one for each pair of parts, in the order of records: the deepest, with the impulses of all.
void merge_touches(std::vector<PairRecord>& touches, std::size_t first) {
    const std::span<PairRecord> added = std::span(touches).subspan(first);
    for (PairRecord& touch : added) {
        if (touch.a.index() < touch.b.index()) continue;
        std::swap(touch.a, touch.b);
        std::swap(touch.part_a, touch.part_b);
        touch.normal = -touch.normal;
    }
    std::ranges::sort(added, {}, [&](const PairRecord& t) {
        return std::tuple(key_of(t), -t.depth, t.impulse, t.point.x, t.point.y, t.normal.x, t.normal.y);
    });
    std::size_t end = first;
    for (const PairRecord& touch : added) {
        if (end > first && same_pair(touches[end - 1], touch))
            touches[end - 1].impulse += touch.impulse;
        else
            touches[end++] = touch;
    }
    touches.resize(end);
}

void write_back(World& world, const Walker& walker) {
    if (auto* velocity = world.try_get<Velocity>(walker.entity)) velocity->linear = walker.velocity;
    if (walker.offset == Vec2{}) return;
    Vec2 motion = walker.offset;
    if (walker.parent.entity) {
        const Transform parent = placement(world, walker.parent.entity);
        motion = rotate(motion, -parent.rotation) / parent.scale;
    }
    if (is_finite(motion)) world.get<Transform>(walker.entity).position += motion;
}

} // namespace

void move_characters(const Step& step, const Layout& layout, std::vector<PairRecord>& touches,
                     std::vector<Travel>& travels) {
    thread_local std::vector<Walker> walkers;
    thread_local std::vector<Limb> limbs;
    thread_local std::vector<Walker*> far_travellers;
    thread_local std::vector<Walker*> turns;
    read_walkers(step, layout, walkers, limbs);
    if (walkers.empty()) return;
    Crowd crowd(step, layout, walkers, far_travellers, touches);
    const std::size_t first_touch = touches.size();

    for (Walker& walker : walkers) begin_step(crowd, walker);
    for (Walker& walker : walkers)
        if (walker.carrier == nullptr) ride(crowd, walker);
    for (Walker& walker : walkers) yield_to_movers(crowd, walker);
    for (Walker& walker : walkers) get_clear(crowd, walker);

    // One that stands on another goes after it.
    turns.clear();
    for (Walker& walker : walkers) {
        for (const Walker* below = walker.carrier; below != nullptr && walker.tier < max_tiers; below = below->carrier)
            ++walker.tier;
        turns.push_back(&walker);
    }
    std::ranges::sort(turns, {}, [](const Walker* walker) { return std::tuple(walker->tier, walker->entity.index()); });
    for (Walker* walker : turns) take_turn(crowd, *walker);

    for (Walker& walker : walkers) {
        CharacterState& state = walker.state();
        if (state.landed && state.grounded)
            state.ground_velocity = clamp_length(shift_of(crowd, walker, state.ground, state.memory.foothold) / step.dt,
                                                 step.tolerances.max_speed);
        feel_around(crowd, walker);
        weigh_on_ground(crowd, walker);
    }
    merge_touches(touches, first_touch);
    for (const Walker& walker : walkers) {
        write_back(step.world, walker);
        // What it passes on its way out of a wall has not been crossed.
        if (!walker.escaped) travels.push_back({walker.entity, walker.offset});
    }
    for (Walker& walker : walkers) note_landmarks(crowd, walker);
}

} // namespace weft::detail::physics
