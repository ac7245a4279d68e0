#include "boss.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "rooms.hpp"
#include "swarm.hpp"
#include "walls.hpp"

#include <weft/ai/senses.hpp>
#include <weft/ai/steering.hpp>
#include <weft/ai/trees.hpp>
#include <weft/save/prefab.hpp>

namespace dungeon {
namespace {

using weft::NodeStatus;

/// The boss in one tick.
struct Toller {
    Boss& boss;
    Pose& pose;
    Health& health;
    weft::Steering& steering;
    Velocity& velocity;
    Vec2 place;
    Vec2 to_hero; ///< The nearest.
    const PathGrid& ground;
    const Time& time;
    Random& random;
    const weft::Prefabs& prefabs;
    const Commands& commands;

    void tell(What what) const { commands.send(Happening{what, place, pose.facing}); }
    void move(Vec2 wish) const {
        steering.wish = wish;
        steering.max_speed = weft::length(wish);
    }
    /// Stands still in a pose until the time is up.
    [[nodiscard]] NodeStatus hold(Act act, float seconds, weft::Elapsed elapsed) const {
        if (elapsed.first()) pose.begin(act, time);
        move({});
        return elapsed.passed(seconds) ? NodeStatus::Success : NodeStatus::Running;
    }
};

// The tree's leaves. A file's "with" sets their fields.

struct HeroWithin {
    float range = 60;

    bool operator()(Toller& it) const { return weft::length(it.to_hero) <= range; }
};

struct PhaseIs {
    int phase = 1;

    bool operator()(Toller& it) const { return it.boss.phase == phase; }
};

struct HealthBelow {
    float share = 0.5F;

    bool operator()(Toller& it) const {
        return static_cast<float>(it.health.points) < share * static_cast<float>(it.health.most);
    }
};

/// Nothing hurts it meanwhile. The phase changes last, so the condition that began this holds until the end.
struct NextPhase {
    float seconds = 1.5F;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first()) it.tell(What::BossWakes);
        it.health.safe_until = it.time.tick + 1;
        const NodeStatus status = it.hold(it.boss.phase == 0 ? Act::Wake : Act::Summon, seconds, elapsed);
        if (status == NodeStatus::Success) ++it.boss.phase;
        return status;
    }
};

struct Stalk {
    float speed = 40;
    float seconds = 1;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        it.pose.keep(Act::Walk, it.time);
        it.pose.face(it.to_hero);
        it.move(it.pose.facing * speed);
        return elapsed.passed(seconds) || weft::length(it.to_hero) < 36 ? NodeStatus::Success : NodeStatus::Running;
    }
};

/// A warning, or a rest.
struct HoldPose {
    Act pose = Act::Idle;
    float seconds = 0.5F;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first() && (pose == Act::WindUp || pose == Act::Brace)) it.tell(What::WindUp);
        if (pose != Act::Stunned && elapsed.seconds() < seconds * 2 / 3) it.pose.face(it.to_hero);
        return it.hold(pose, seconds, elapsed);
    }
};

struct Slam {
    float seconds = 0.7F;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first()) {
            it.commands.spawn(Transform{.position = it.place}, Shockwave{it.time.tick});
            it.tell(What::BossSlams);
        }
        return it.hold(Act::Slam, seconds, elapsed);
    }
};

/// One ring or fan of bolts.
struct Toll {
    int bolts = 12;
    float spread = 360; ///< Degrees. Less than a full ring is aimed at the hero.
    float turn = 0;     ///< Degrees a second, which makes a spiral of many rings.
    float seconds = 0.6F;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first()) {
            const bool ring = spread >= 360;
            const float step = math::radians(spread) / static_cast<float>(math::max(ring ? bolts : bolts - 1, 1));
            const float first = ring ? math::radians(turn) * it.pose.seconds(it.time)
                                     : weft::angle_of(it.to_hero) - math::radians(spread) / 2;
            for (int bolt = 0; bolt < math::min(bolts, 360); ++bolt) {
                const Vec2 way = weft::direction(first + step * static_cast<float>(bolt));
                launch(it.commands, it.prefabs, "prefabs/bolt.json", it.place + way * 14, way);
            }
            it.tell(bolts >= 10 ? What::BossTolls : What::BossBolt);
        }
        it.pose.keep(Act::Toll, it.time);
        return elapsed.passed(seconds) ? NodeStatus::Success : NodeStatus::Running;
    }
};

/// Straight ahead, until it meets a wall.
struct Charge {
    float speed = 250;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first()) {
            it.pose.begin(Act::Charge, it.time);
            it.tell(What::BossCharges);
        }
        if (!it.ground.is_clear(it.place, it.place + it.pose.facing * 8, 12) || elapsed.passed(3)) {
            it.velocity.linear = it.pose.facing * -80;
            it.tell(What::BossCrashes);
            return NodeStatus::Success;
        }
        it.move(it.pose.facing * speed);
        it.commands.send(Blow{.side = Side::Monsters, .from = it.place, .reach = 18, .damage = 2, .knockback = 300});
        return NodeStatus::Running;
    }
};

/// They come up all round it, out of reach of a blade that is busy with the boss.
struct Summon {
    int beetles = 40;
    float seconds = 1.2F;

    NodeStatus operator()(Toller& it, weft::Elapsed elapsed) const {
        if (elapsed.first()) it.tell(What::BossSummons);
        for (int born = 0; elapsed.reached(seconds / 2) && born < math::min(beetles, 10'000); ++born) {
            const Vec2 edge = weft::end_of_sight(it.ground, it.place, it.place + it.random.direction() * 220);
            hatch_beetle(it.commands, it.prefabs, it.random, weft::move_towards(edge, it.place, 10));
        }
        return it.hold(Act::Summon, seconds, elapsed);
    }
};

using Tree = weft::BehaviorTree<Toller>;

struct BossMind {
    Tree::Leaves leaves{Tree::condition("hero_within", HeroWithin{}),
                        Tree::condition("phase_is", PhaseIs{}),
                        Tree::condition("health_below", HealthBelow{}),
                        Tree::action("next_phase", NextPhase{}),
                        Tree::action("stalk", Stalk{}),
                        Tree::action("pose", HoldPose{}),
                        Tree::action("slam", Slam{}),
                        Tree::action("toll", Toll{}),
                        Tree::action("charge", Charge{}),
                        Tree::action("summon", Summon{})};

    void update(Query<Boss, weft::TreeProgress, Pose, Health, weft::Steering, Velocity, Transform> bosses,
                Heroes heroes, Query<const Room> rooms, const weft::Trees& trees, const PathGrid& ground,
                const Time& time, Random& random, const weft::Prefabs& prefabs, Commands commands) const {
        for (auto [entity, boss, progress, pose, health, steering, velocity, transform] : bosses) {
            if (!boss.post) boss.post = transform.position;
            const Room* room = rooms.try_get<Room>(boss.room);
            const auto quarry = nearest_hero(heroes, transform.position);
            const Vec2 to_hero = quarry ? quarry->place - transform.position : Vec2{};
            Toller it{boss,    pose,   health, steering, velocity, transform.position,
                      to_hero, ground, time,   random,   prefabs,  commands};
            if (!health.alive()) {
                it.move({});
            } else if (quarry && (room == nullptr || room->fight == Fight::Raging)) {
                trees.get<Toller>(boss.tree, leaves).value().tick(progress, it, time);
            } else {
                // It waits until the heroes have left before it goes back to bed.
                it.move({});
                pose.keep(quarry ? Act::Sleep : Act::Idle, time);
                if (!quarry) continue;
                progress = {};
                boss.phase = 0;
                health.most = boss.points_alone + boss.points_alone / 2 * (static_cast<int>(heroes.count()) - 1);
                health.points = health.most;
                health.safe_until = time.tick + 1;
                if (transform.position != *boss.post) transform.teleport(*boss.post);
            }
        }
    }
};

void silence_the_bell(Query<const Health, Pose, With<Boss>> bosses, Query<With<Summoned>> summoned, Party& party,
                      const Time& time, Commands commands) {
    for (auto [entity, health, pose] : bosses) {
        if (health.alive() || pose.act == Act::Fall) continue;
        pose.begin(Act::Fall, time);
        ++party.slain;
        party.won = time.tick;
        for (auto [minion] : summoned) commands.destroy(minion);
    }
}

} // namespace

void add_boss(Simulation& simulation) {
    simulation.add_system(Phase::Update, BossMind());
    simulation.add_system<silence_the_bell>(Phase::Late);
}

} // namespace dungeon
