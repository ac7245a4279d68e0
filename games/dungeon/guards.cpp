#include "guards.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "rooms.hpp"
#include "walls.hpp"

#include <weft/ai/path.hpp>
#include <weft/ai/senses.hpp>
#include <weft/ai/state_machine.hpp>
#include <weft/ai/steering.hpp>
#include <weft/save/prefab.hpp>

namespace dungeon {

/// An event: a guard has seen a hero, and those nearby hear of it.
struct Shout {
    Vec2 from;
    Vec2 hero;
};

namespace {

using weft::Elapsed, weft::MachineProgress, weft::Path, weft::Steering, weft::ViewCone;

constexpr float alert_range = 190;
constexpr float earshot = 100;
constexpr float bump_range = 12;
constexpr float patience = 1.5F; ///< Seconds out of sight before a chase becomes a search.

/// One guard in one tick: what it is made of, what it senses, and what its states can do.
struct Sentry {
    Guard& guard;
    Pose& pose;
    Health& health;
    ViewCone& cone;
    Path& path;
    Steering& steering;
    Velocity& velocity;
    Vec2 place;
    std::span<const Vec2> route;
    Vec2 route_origin;
    bool loops = false;
    bool sees = false;
    bool hears = false;
    const Time& time;
    const weft::Prefabs& prefabs;
    const Commands& commands;

    [[nodiscard]] Vec2 to_hero() const { return guard.last_known - place; }

    [[nodiscard]] bool senses_hero() const { return sees || hears; }
    [[nodiscard]] bool has_route() const { return route.size() > 1; }
    [[nodiscard]] bool can_attack() const { return sees && weft::length(to_hero()) <= guard.attack_range; }
    [[nodiscard]] bool is_crowded() const { return sees && weft::length(to_hero()) < guard.shy_range; }
    [[nodiscard]] bool has_lost_hero() const { return seconds_since(guard.last_seen, time) > patience; }
    [[nodiscard]] bool was_just_hit() const { return health.struck && *health.struck + 1 == time.tick; }
    [[nodiscard]] bool reels() const { return was_just_hit() && health.last_damage >= guard.poise; }
    /// A way that a door has shut ends the walk too.
    [[nodiscard]] bool has_walked() const {
        using enum weft::PathStatus;
        if (path.goal && weft::distance(place, *path.goal) < 6) return true;
        return path.status != Idle && path.status != Searching && path.status != Found;
    }

    void tell(What what) const { commands.send(Happening{what, place, pose.facing}); }
    void turn_to(float angle, float speed) const {
        cone.facing = math::wrap_angle(cone.facing +
                                       math::move_towards(0, math::wrap_angle(angle - cone.facing), speed * time.dt));
    }
    void stand(Act act) const {
        path.goal.reset();
        cone.turn_speed = 0;
        pose.begin(act, time);
    }
    void go(Vec2 goal, Act gait) const {
        path.goal = goal;
        cone.turn_speed = 6;
        steering.max_speed = gait == Act::Run ? guard.run_speed : guard.walk_speed;
        pose.keep(gait, time);
    }

    void rest() const { stand(Act::Idle); }
    void keep_watch(Elapsed elapsed) const {
        if (!has_route()) turn_to(guard.post_facing + 0.6F * math::sin(0.9F * elapsed.seconds()), 2);
    }
    void walk_to_next_stop() const {
        if (!has_route()) return;
        const std::size_t lap = loops ? route.size() : 2 * route.size() - 2;
        guard.stop = (guard.stop + 1) % lap;
        go(route_origin + route[guard.stop < route.size() ? guard.stop : lap - guard.stop], Act::Walk);
    }
    void walk_home() const { go(guard.post.value_or(place), Act::Walk); }

    void raise_alarm() const {
        rest();
        tell(What::Alarm);
        if (sees) commands.send(Shout{place, guard.last_known});
    }
    void face_hero() const { turn_to(weft::angle_of(to_hero()), 12); }
    void pursue() const { go(guard.last_known, Act::Run); }
    void back_away() const {
        steering.max_speed = guard.run_speed;
        steering.wish = -weft::normalize(to_hero()) * guard.run_speed;
        face_hero();
    }
    void wind_up() const {
        stand(Act::WindUp);
        tell(What::WindUp);
    }
    void take_aim(Elapsed elapsed) const {
        if (elapsed.seconds() < guard.wind_up * 2 / 3) face_hero();
    }
    void strike() const {
        pose.begin(Act::Attack, time);
        tell(guard.missile ? What::FoeShoots : What::Swing);
        if (guard.missile) return launch(commands, prefabs, guard.missile, place, pose.facing);
        velocity.linear = pose.facing * 110;
        commands.send(Blow{Side::Monsters, place, pose.facing, axe_reach, axe_spread, 2, 220});
    }
    void look_around(Elapsed elapsed) const { cone.facing += (elapsed.seconds() < 1 ? 2.0F : -2.4F) * time.dt; }
};

weft::StateMachine<Sentry> guard_machine() {
    const auto wound_up = [](Sentry& it, Elapsed elapsed) { return elapsed.passed(it.guard.wind_up); };
    const auto recovered = [](Sentry& it, Elapsed elapsed) { return elapsed.passed(it.guard.recovery); };
    // clang-format off
    return weft::StateMachine<Sentry>({.name = "guard", .states = {
        {.name = "calm",
         .enter = [](Sentry& it) { it.health.unaware = true; },
         .exit = [](Sentry& it) { it.health.unaware = false; },
         .transitions = {{"notice", &Sentry::senses_hero}}},
        {.name = "watch", .parent = "calm", .enter = &Sentry::rest, .update = &Sentry::keep_watch,
         .transitions = {{"patrol", &Sentry::has_route, 1}}},
        {.name = "patrol", .parent = "calm", .enter = &Sentry::walk_to_next_stop,
         .transitions = {{"watch", &Sentry::has_walked}}},
        {.name = "return", .parent = "calm", .enter = &Sentry::walk_home,
         .exit = [](Sentry& it) { it.guard.stop = 0; },
         .transitions = {{"watch", &Sentry::has_walked}}},

        {.name = "alert"},
        {.name = "notice", .parent = "alert", .enter = &Sentry::raise_alarm, .update = &Sentry::face_hero,
         .transitions = {{.to = "chase", .after = 0.45F}}},
        {.name = "chase", .parent = "alert", .update = &Sentry::pursue,
         .transitions = {{"retreat", &Sentry::is_crowded}, {"attack", &Sentry::can_attack},
                         {"search", &Sentry::has_lost_hero}}},
        {.name = "retreat", .parent = "alert",
         .enter = [](Sentry& it) { it.stand(Act::Run); }, .update = &Sentry::back_away,
         .exit = [](Sentry& it) { it.steering.wish = {}; },
         .transitions = {{"attack", &Sentry::can_attack, 0.7F}, {.to = "chase", .after = 0.7F}}},
        {.name = "stagger", .parent = "alert", .enter = [](Sentry& it) { it.stand(Act::Hurt); },
         .transitions = {{.to = "chase", .after = 0.4F}}},
        {.name = "attack", .parent = "alert"},
        {.name = "wind_up", .parent = "attack", .enter = &Sentry::wind_up, .update = &Sentry::take_aim,
         .transitions = {{"strike", wound_up}}},
        {.name = "strike", .parent = "attack", .enter = &Sentry::strike,
         .transitions = {{.to = "recover", .after = 0.3F}}},
        {.name = "recover", .parent = "attack", .enter = &Sentry::rest, .transitions = {{"chase", recovered}}},

        {.name = "search", .transitions = {{"chase", &Sentry::senses_hero}}},
        {.name = "investigate", .parent = "search", .enter = &Sentry::pursue,
         .transitions = {{"look_around", &Sentry::has_walked}, {.to = "look_around", .after = 5}}},
        {.name = "look_around", .parent = "search", .enter = &Sentry::rest, .update = &Sentry::look_around,
         .transitions = {{.to = "return", .after = 2.8F}}},
    }, .transitions = {{"stagger", &Sentry::reels}}});
    // clang-format on
}

/// A guard that is not alert sees only what is in its cone. Nobody hides in an arena.
void use_senses(Sentry& it, bool alert, bool in_arena, const Heroes& heroes, const EventReader<Shout>& shouts,
                const PathGrid& sight) {
    const auto seen = nearest_hero(heroes, it.place, [&](Vec2 hero) {
        const float gap = weft::distance(it.place, hero);
        if (gap < (alert ? alert_range : bump_range)) return weft::line_of_sight(sight, it.place, hero);
        return weft::can_see(it.cone, Transform{.position = it.place}, hero, sight);
    });
    const auto known = !seen && (in_arena || it.was_just_hit()) ? nearest_hero(heroes, it.place) : seen;
    it.sees = seen.has_value();
    it.hears = known.has_value();
    if (known) it.guard.last_known = known->place;
    for (const Shout& shout : shouts) {
        if (it.hears || weft::distance(shout.from, it.place) > earshot) continue;
        it.hears = weft::line_of_sight(sight, shout.from, it.place);
        if (it.hears) it.guard.last_known = shout.hero;
    }
    if (it.hears) it.guard.last_seen = it.time.tick;
}

struct GuardMinds {
    weft::StateMachine<Sentry> machine = guard_machine();

    void update(Query<Guard, MachineProgress, Pose, Health, ViewCone, Path, Steering, Velocity, const Transform> guards,
                Heroes heroes, Rooms rooms, Query<const weft::Outline, const Transform> routes,
                EventReader<Shout> shouts, const Sight& sight, const Time& time, const weft::Prefabs& prefabs,
                Commands commands) const {
        for (auto [entity, guard, progress, pose, health, cone, path, steering, velocity, transform] : guards) {
            if (!guard.post) {
                guard.post = transform.position;
                guard.post_facing = cone.facing;
            }
            Sentry it{guard, pose, health, cone,  path,  steering, velocity, transform.position,
                      {},    {},   false,  false, false, time,     prefabs,  commands};
            if (routes.contains(guard.route) && !routes.get<weft::Outline>(guard.route).figures.empty()) {
                const weft::Figure& figure = routes.get<weft::Outline>(guard.route).figures.front();
                it.route = figure.points;
                it.route_origin = routes.get<Transform>(guard.route).position;
                it.loops = figure.kind == weft::Figure::Kind::Polygon;
            }
            const Room* room = room_at(rooms, it.place);
            const bool in_arena = room != nullptr && room->fight == Fight::Raging;
            use_senses(it, progress.is_in("alert"), in_arena, heroes, shouts, sight.grid);
            machine.update(progress, it, time);
            pose.facing = weft::direction(cone.facing);
        }
    }
};

/// What is left slides to a stop, and stays as a heap of bones.
void lay_guards_to_rest(Query<const Health, Pose, Steering, With<Guard>> guards, Party& party, const Time& time,
                        Commands commands) {
    for (auto [entity, health, pose, steering] : guards) {
        if (health.alive()) continue;
        ++party.slain;
        pose.begin(Act::Fall, time);
        steering.wish = {};
        commands.remove<Guard, Monster, MachineProgress, ViewCone, Path, weft::FollowPath, weft::Separation>(entity);
    }
}

} // namespace

void add_guards(Simulation& simulation) {
    simulation.add_system(Phase::Update, GuardMinds());
    simulation.add_system<lay_guards_to_rest>(Phase::Late);
}

} // namespace dungeon
