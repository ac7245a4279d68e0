#pragma once

// From the mouse and the sticks to a head's turn, by way of the ticks and ahead of them.

#include <weft/app/three_d.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/platform/devices.hpp>
#include <weft/scene/first_person.hpp>

namespace weft::detail {

/// What `add_first_person` was given: a resource of the view.
struct LookAction {
    static constexpr bool view = true;
    static constexpr bool reflect = false;

    ActionId action;
    int players = 1;
};

/// Past its dead zone. With no pad named, that of whichever pad leans most.
[[nodiscard]] Vec2 lean_of(const Devices& devices, const Stick& stick, std::optional<int> pad = {});
/// In the units of `FirstPerson::turn`, for so many counts of the mouse and a stick that leans for `dt` seconds.
[[nodiscard]] Vec2 look_motion(const LookControls& controls, Vec2 counts, Vec2 lean, float dt);

/// Whether that head's player is on another machine.
[[nodiscard]] bool is_remote(const FirstPerson& head, const World& view);
/// A head of the simulation as it will be once the ticks have had all the motion so far. Nothing, unless this machine's
/// user is turning it.
[[nodiscard]] std::optional<FirstPerson> head_to_come(Entity entity, const World& simulation, const World& view);

/// The `Controls` system that adds this frame's motion to the look action.
void gather_look(const World& simulation, ViewWorld view);

} // namespace weft::detail
