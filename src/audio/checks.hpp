#pragma once

// Each of these throws for what is not a number, and otherwise gives the nearest value in range.

#include <weft/audio/sound_options.hpp>

namespace weft::detail {

[[nodiscard]] float checked_volume(float volume);
[[nodiscard]] float checked_pitch(float pitch);
[[nodiscard]] float checked_fade(float seconds);
/// Throws for a value that names no bus.
[[nodiscard]] Bus checked_bus(Bus bus);
[[nodiscard]] SoundOptions checked(SoundOptions options);

} // namespace weft::detail
