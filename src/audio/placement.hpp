#pragma once

#include <weft/audio/sound_options.hpp>

namespace weft::detail {

struct Listeners {
    Listener camera;
    std::optional<Vec2> entity;
    std::optional<Listener> chosen;
    Listener3 in_3d;
};

/// How a sound reaches the listener.
struct Placement {
    float gain = 1;
    /// With x to the right, y up and z behind. None for a sound that has no position.
    std::optional<Vec3> direction;
};

/// A position that is not a number is out of earshot.
Placement place(const SoundPosition& position, const std::optional<Falloff>& falloff, const Listeners& listeners);

} // namespace weft::detail
