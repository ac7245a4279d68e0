#include "tactics.hpp"

#include <dungeon/boss.hpp>
#include <dungeon/guards.hpp>
#include <dungeon/hero.hpp>
#include <dungeon/loot.hpp>
#include <dungeon/rooms.hpp>
#include <dungeon/walls.hpp>

#include <weft/ai/grid_search.hpp>
#include <weft/ai/senses.hpp>

namespace dungeon::bot {
namespace {

/// One of sixteen directions, which keeps the replay small.
Vec2 coarse(Vec2 way) {
    constexpr float step = math::tau / 16;
    return way == Vec2{} ? way : weft::direction(math::round(weft::angle_of(way) / step) * step);
}

/// Doors count as open, since they open as a hero comes near.
Vec2 way_to(World& world, Vec2 from, Vec2 to) {
    PathGrid grid = world.resource<PathGrid>();
    if (grid.is_clear(from, to, 4)) return to - from;
    if (!grid.connected(grid.cell_at(from), grid.cell_at(to))) {
        for (auto [entity, door, obstacle, transform] : world.query<const Door, const Obstacle, const Transform>()) {
            const Rect box = obstacle.box_at(transform.position).grown(-1);
            if (door.lock != Lock::Bars) grid.fill(grid.cell_at(box.position), grid.cell_at(box.bottom_right()), 1);
        }
    }
    const weft::GridPath path = weft::find_path(grid, grid.cell_at(from), grid.cell_at(to));
    for (const Vec2 point : weft::smooth_path(grid, path, from, to, {.radius = 4}))
        if (weft::distance(point, from) > 3) return point - from;
    return {};
}

struct Target {
    Vec2 place;
    float gap = math::infinity; ///< To its edge.
};

Target nearest_foe(World& world, Vec2 from, bool in_arena) {
    const auto rooms = world.query<const Room, const weft::Outline, const Transform>();
    Target nearest;
    for (auto [entity, health, at] : world.query<const Health, const Transform, With<Monster>>()) {
        const float gap = weft::distance(from, at.position) - health.radius;
        if (!health.alive() || gap >= nearest.gap) continue;
        if (in_arena ? room_at(rooms, at.position) == room_at(rooms, from)
                     : gap < 110 && !world.has<Boss>(entity) &&
                           weft::line_of_sight(world.resource<Sight>().grid, from, at.position))
            nearest = {at.position, gap};
    }
    return nearest;
}

/// The way to roll, if something is about to land.
std::optional<Vec2> escape(World& world, Vec2 from) {
    const Time& time = world.resource<Time>();
    for (auto [entity, pose, at, guard] :
         world.query<const Pose, const Transform, Maybe<const Guard>, With<Monster>>()) {
        const float gap = weft::distance(from, at.position);
        const float lead = guard != nullptr ? guard->wind_up - 0.15F : 0.35F;
        const float reach = guard == nullptr ? 64 : guard->missile ? 0 : 36;
        if (pose.act == Act::WindUp && pose.seconds(time) > lead && gap < reach) return from - at.position;
        if (pose.act == Act::Charge && gap < 60) return weft::perpendicular(pose.facing);
    }
    for (auto [entity, missile, at, velocity] : world.query<const Missile, const Transform, const Velocity>())
        if (missile.side == Side::Monsters && weft::distance(at.position + velocity.linear * 0.08F, from) < 11)
            return weft::perpendicular(velocity.linear) - velocity.linear;
    return {};
}

} // namespace

weft::TickInput Intent::input() const {
    weft::TickInput input;
    const auto add = [&](Action action, Vec2 value) {
        if (value != Vec2{})
            input.actions.push_back({0, static_cast<std::uint8_t>(action), true, false, weft::quantize(value)});
    };
    add(Action::Move, coarse(move));
    add(Action::Aim, coarse(aim));
    add(Action::Slash, {slash ? 1.0F : 0.0F, 0});
    add(Action::Shoot, {shoot ? 1.0F : 0.0F, 0});
    add(Action::Dodge, {dodge ? 1.0F : 0.0F, 0});
    return input;
}

Intent decide(World& world, Vec2 goal, Random& random) {
    const Entity hero = world.query<With<Hero>>().single();
    const Vec2 place = world.get<const Transform>(hero).position;
    const Health& health = world.get<const Health>(hero);
    const Room* room = room_at(world.query<const Room, const weft::Outline, const Transform>(), place);
    const Target foe = nearest_foe(world, place, room != nullptr && room->fight == Fight::Raging);

    if (const auto away = escape(world, place)) return {.move = *away, .dodge = random.chance(0.5F)};
    for (auto [entity, pickup, at] : world.query<const Pickup, const Transform>()) {
        const bool wanted = pickup.gift == Gift::Heart ? health.points < health.most : pickup.gift > Gift::Arrows;
        if (wanted && pickup.price == 0 && weft::distance(place, at.position) < 90)
            return {.move = way_to(world, place, at.position), .aim = foe.place - place, .slash = foe.gap < 24};
    }
    for (auto [entity, pose, at] : world.query<const Pose, const Transform, With<Boss>>()) {
        const Vec2 away = place - at.position;
        const bool slamming = pose.act == Act::WindUp || !world.query<With<Shockwave>>().empty();
        if (pose.act == Act::Brace) return {.move = weft::perpendicular(away), .aim = -away, .shoot = true};
        if (!slamming && pose.act != Act::Toll) continue;
        return {.move = weft::length(away) < (slamming ? 76 : 110) ? away : Vec2{},
                .aim = foe.place - place,
                .slash = foe.gap < 21,
                .shoot = true};
    }
    if (foe.gap == math::infinity)
        return {.move = weft::distance(place, goal) > 3 ? way_to(world, place, goal) : Vec2{}};
    const bool in_sight = weft::line_of_sight(world.resource<Sight>().grid, place, foe.place);
    return {.move = foe.gap > 16 || !in_sight ? way_to(world, place, foe.place) : Vec2{},
            .aim = foe.place - place,
            .slash = foe.gap < 21 && random.chance(0.5F),
            .shoot = in_sight && foe.gap > 50 && random.chance(0.1F)};
}

} // namespace dungeon::bot
