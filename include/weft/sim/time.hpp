#pragma once

#include <cstdint>

namespace weft {

/// A number of ticks, or a tick by how many came before it.
using Tick = std::uint64_t;

inline constexpr int max_tick_rate = 1000;

/// The simulation's time, a resource of its world. A pause or a time scale changes none of it.
struct Time {
    static constexpr const char* type_name = "weft::Time";

    Tick tick = 0;        ///< How many ticks have finished, so 0 during the first.
    int rate = 60;        ///< Ticks in a second.
    float dt = 1.0F / 60; ///< Seconds in a tick.

    /// Since the game began. It does not drift, as a sum of `dt` would.
    [[nodiscard]] constexpr double seconds() const { return static_cast<double>(tick) / rate; }
};

/// The view's time, for frame systems.
struct FrameTime {
    static constexpr bool view = true;

    float dt = 0;            ///< `real_dt` at the game's speed: scaled, and 0 in a pause. For effects.
    float real_dt = 0;       ///< Seconds since the last frame, up to a quarter. For menus.
    double seconds = 0;      ///< The sum of `dt`.
    double real_seconds = 0; ///< The sum of `real_dt`.
    float alpha = 1;         ///< Where the picture lies between the tick before last (0) and the last (1).
    std::uint64_t frame = 0; ///< How many frames have finished.
    int ticks = 0;           ///< How many ticks this frame runs. `Controls` systems see the last frame's count.
};

} // namespace weft
