#pragma once

#include <weft/core/vec.hpp>

#include <cstdint>
#include <optional>
#include <variant>

namespace weft {

/// A group of sounds that share a volume. Every other bus feeds `Master`.
enum class Bus : std::uint8_t { Master, Effects, Ambience, Speech, Music, Interface };

// A volume or a pitch beyond its range is held at the end of it. NaN throws.
inline constexpr float max_volume = 16;
inline constexpr float min_pitch = 1.0F / 16;
inline constexpr float max_pitch = 8;

/// The part of a file that repeats, in sample frames at the file's own rate, as sound editors count them.
struct LoopPoints {
    std::uint64_t start = 0;
    std::uint64_t end = 0; ///< The first frame that is not played, or 0 for the end of the file.
};

/// How a sound dies away with distance: from full volume at `inner`, inversely, to silence at `outer`.
struct Falloff {
    float inner = 0;
    float outer = 0;
};

/// Nowhere, a point of the 2D world, or one of the 3D world. A stereo sound with a position is mixed down to mono.
using SoundPosition = std::variant<std::monostate, Vec2, DVec3>;

struct SoundOptions {
    float volume = 1;
    float pitch = 1; ///< The speed: 2 is an octave up and half as long.
    SoundPosition position;
    /// By default 1.25 and 4 times the listener's `reach` in 2D, and 2 and 100 in 3D.
    std::optional<Falloff> falloff;
    Bus bus = Bus::Effects;
    int priority = 0; ///< When every voice is in use, a sound takes the place of one that is no higher.
    bool loop = false;
    std::optional<LoopPoints> loop_points; ///< By default those that the file names, or else all of it.
    float fade_in = 0;
    double start = 0; ///< Seconds into the sound.
};

struct MusicOptions {
    float volume = 1;
    bool loop = true;
    std::optional<LoopPoints> loop_points; ///< By default those that the file names, or else all of it.
    float cross_fade = 1;                  ///< If other music is playing.
    float fade_in = 0;                     ///< If none is.
    double start = 0;                      ///< Seconds into the music.
};

/// Who hears the sounds that have a 2D position.
struct Listener {
    Vec2 position;
    float rotation = 0;
    float reach = 640; ///< How far to one side a sound comes from that speaker alone.
};

/// Who hears the sounds that have a 3D position.
struct Listener3 {
    DVec3 position;
    Vec3 forward{0, 0, -1};
    Vec3 up{0, 1, 0};
};

} // namespace weft
