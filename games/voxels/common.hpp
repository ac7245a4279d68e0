#pragma once

// What every feature needs.

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/first_person.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/sim/time.hpp>
#include <weft/voxel/queries.hpp>

namespace voxels {

using weft::AssetId, weft::Commands, weft::DVec3, weft::Entity, weft::EventReader, weft::EventWriter, weft::FirstPerson,
    weft::Input, weft::IVec2, weft::IVec3, weft::MessageReader, weft::Phase, weft::Quat, weft::Query, weft::Random,
    weft::Simulation, weft::State, weft::Tick, weft::Time, weft::Transform3, weft::Vec2, weft::Vec3, weft::With,
    weft::World;
using weft::voxel::Block, weft::voxel::BlockType, weft::voxel::Voxels;
namespace math = weft::math;
namespace voxel = weft::voxel;

inline constexpr const char* title = "Cairnwold";

/// `Crouch` also dives, and comes down from flight.
enum class Action { Move, Look, Jump, Crouch, Sprint, Fly, Break, Place, Pick, Hotbar, Wait };

enum class Screen { Title, Playing };

inline constexpr IVec3 above{0, 1, 0};
inline constexpr std::array<IVec3, 4> sideways{{{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}};

[[nodiscard]] inline Tick tick_after(float seconds, const Time& time) {
    return time.tick + static_cast<Tick>(math::max(math::round_to_int(seconds / time.dt), 0));
}

[[nodiscard]] constexpr DVec3 raised(DVec3 point, float height) {
    return point + weft::to_dvec3(Vec3{0, height, 0});
}

/// The middle of a cell's floor.
[[nodiscard]] constexpr DVec3 foot_of(IVec3 cell) {
    return weft::to_dvec3(cell) + DVec3{0.5, 0, 0.5};
}

[[nodiscard]] constexpr Vec3 level(Vec3 vector) {
    return {vector.x, 0, vector.z};
}

/// The way that something with this yaw faces.
[[nodiscard]] inline Vec3 ahead_of(float yaw) {
    const math::SinCos turn = math::sin_cos(yaw);
    return {-turn.sin, 0, -turn.cos};
}

[[nodiscard]] inline float yaw_of(Vec3 direction) {
    return math::atan2(-direction.x, -direction.z);
}

[[nodiscard]] inline bool is_water(const BlockType& type) {
    return type.look == voxel::Look::Water;
}

enum class What { Step, Land, Splash, Break, Place, Call };

/// The simulation's word to the view that something is worth a sound, and perhaps some chips.
struct Happening {
    What what = What::Step;
    DVec3 where;
    Block block;
};

} // namespace voxels
