#pragma once

// What every feature needs. The rules include nothing of the app, so a server can run them with no window.

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/random.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/sim/time.hpp>

namespace dungeon {

using weft::AssetId, weft::Color, weft::Commands, weft::Entity, weft::EventReader, weft::EventWriter, weft::IVec2,
    weft::Maybe, weft::Phase, weft::Query, weft::Random, weft::Rect, weft::Simulation, weft::State, weft::Tick,
    weft::Time, weft::Transform, weft::Vec2, weft::Velocity, weft::With, weft::Without, weft::World;
namespace math = weft::math;

inline constexpr const char* title = "Bellbarrow";

/// `Aim` is a direction. While it is at rest, a hero faces the way that it moves.
enum class Action { Move, Aim, Slash, Shoot, Dodge };

enum class Screen { Title, Playing, Ending };

[[nodiscard]] inline float seconds_since(Tick tick, const Time& time) {
    return tick < time.tick ? static_cast<float>(time.tick - tick) * time.dt : 0;
}

[[nodiscard]] inline Tick tick_after(float seconds, const Time& time) {
    return time.tick + static_cast<Tick>(math::max(math::round_to_int(seconds / time.dt), 0));
}

// clang-format off
enum class Act {
    Idle, Walk, Run, Slash, Spin, Shoot, Dodge, WindUp, Attack, Hurt, Fall,
    Sleep, Wake, Slam, Toll, Summon, Brace, Charge, Stunned
};

enum class What {
    Slash, Spin, Shoot, Dodge, Hurt, Fall, Rise,
    Hit, Ambush, Clang, ArrowStops, Bones, Squash, Shatter,
    Alarm, WindUp, Swing, FoeShoots, Swarm,
    Door, Unlock, Locked, Bars, Chest, Shrine, Coin, Key, Heart, Upgrade,
    BossWakes, BossSlams, BossTolls, BossBolt, BossCharges, BossCrashes, BossSummons, BossHit, BossFalls
};
// clang-format on

/// The simulation's word to the view that something is worth a sound and some sparks.
struct Happening {
    What what = What::Hit;
    Vec2 where;
    Vec2 direction;
    Entity who;
};

/// What a figure is doing, and since when. The view picks its picture from this.
struct Pose {
    Act act = Act::Idle;
    Tick since = 0;
    Vec2 facing{1, 0};

    void begin(Act next, const Time& time) {
        act = next;
        since = time.tick;
    }
    /// Begins it unless it is the present one, so it can be called every tick.
    void keep(Act next, const Time& time) {
        if (act != next) begin(next, time);
    }
    void face(Vec2 direction) {
        if (direction != Vec2{}) facing = weft::normalize(direction);
    }
    [[nodiscard]] float seconds(const Time& time) const { return seconds_since(since, time); }
};

// The rules never read these two, and so load no picture.

struct Look {
    AssetId sheet;
    std::string clip;  ///< Unless the entity's other components choose one.
    AssetId image;     ///< In place of a sheet.
    float shadow = 0;  ///< Its width.
    bool flat = false; ///< It lies on the floor, under every figure.
};

struct Light {
    Color color = Color::from_hex(0xffb060);
    float radius = 80;
    float flicker = 0;
};

} // namespace dungeon
