#pragma once

// Makes a game 3D in one line. To draw on the `Canvas3` itself, include <weft/draw3d.hpp> too.

#include <weft/platform/controls.hpp>
#include <weft/sim/tick_input.hpp>

namespace weft {

class App;

/// How this machine's mouse and stick turn a camera: a resource of the view, after `add_3d`. It is applied before the
/// motion becomes an action, so a replay or a peer needs none of it.
struct LookControls {
    static constexpr bool view = true;

    float sensitivity = 1; ///< At 1, a count of the mouse turns by 0.0025 radians.
    bool invert_x = false;
    bool invert_y = false;
    Stick stick = right_stick;
    float stick_rate = 3; ///< Radians a second, when it is all the way over.
};

/// Adds `Canvas3` and `LookControls` to the view, and has the app draw both worlds' `Mesh`es, lights, `Sky` and `Fog`
/// through their `Camera3`s, beneath the 2D canvas. Call it before the app runs. A second call does nothing.
void add_3d(App& app);

/// Has the captured mouse and the stick turn each `FirstPerson`, through `look`, an action that is bound to nothing
/// else. The mouse is player 0's, and each of this machine's `players` has a pad. Ticks get the motion as input, and
/// every frame's picture adds what they have yet to get. Calls `add_3d`. Throws if it is called twice.
void add_first_person(App& app, ActionId look, int players = 1);

} // namespace weft
