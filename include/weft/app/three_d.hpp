#pragma once

#include <weft/draw3d/canvas3.hpp>

namespace weft {

class App;

/// Adds `Canvas3` to the view, and has the app draw both worlds' `Mesh`es, lights, `Sky` and `Fog` through their
/// `Camera3`s, beneath the 2D canvas. Call it once, before the app runs.
void add_3d(App& app);

} // namespace weft
