#pragma once

// What every feature needs.

#include <weft/physics.hpp>
#include <weft/tilemap.hpp>
#include <weft/weft.hpp>

namespace platformer {

using weft::Animation, weft::AssetId, weft::Character, weft::Color, weft::Commands, weft::Contacts, weft::Entity,
    weft::EventReader, weft::EventWriter, weft::IVec2, weft::Phase, weft::Query, weft::Rect, weft::Sprite, weft::State,
    weft::Time, weft::Transform, weft::Vec2, weft::Velocity, weft::With;
namespace math = weft::math;

inline constexpr const char* title = "Wicktail";
inline constexpr float gravity = 920;

enum class Action { Run, Down, Jump };

/// The speed at which something must leave the ground to rise so far.
[[nodiscard]] inline float speed_to_rise(float height) {
    return math::sqrt(2 * gravity * height);
}

enum class What {
    Jump,
    Land,
    Skid,
    Hurt,
    Lost,
    Stomp,
    Spring,
    Coin,
    Gem,
    Heart,
    Checkpoint,
    Goal,
    Bump,
    Break,
    Crack,
    Crumble
};

/// The simulation's word to the view that something is worth a sound and some dust.
struct Happening {
    What what = What::Jump;
    Vec2 where;
};

} // namespace platformer
