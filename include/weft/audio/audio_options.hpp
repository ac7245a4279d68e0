#pragma once

#include <cstdint>

namespace weft {

enum class AudioOutput : std::uint8_t {
    Device,   ///< The system's default, opened when first needed. If there is none, that is logged once.
    Loopback, ///< Stereo samples for `Audio::render`, which alone moves time on. For tests and recordings.
    None,
};

/// Frames a second that `Audio::render` gives.
inline constexpr int loopback_rate = 48'000;
inline constexpr int max_voices = 1024;

struct AudioOptions {
    /// A headless app turns `Device` into `None`.
    AudioOutput output = AudioOutput::Device;
    /// How many sounds may play at once, from 1 to `max_voices`. `play_music` needs none of them.
    int voices = 64;
    /// Turns the whole mix down for as long as it would clip.
    bool limiter = true;
};

} // namespace weft
