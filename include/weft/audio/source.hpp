#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/audio/sound_options.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

class Simulation;

namespace detail {

/// Names one playing of a source. It holds no entity, since a tick that is run again may hand out other handles.
struct Cue {
    static constexpr const char* type_name = "weft::SoundCue";

    std::uint64_t step = 0; ///< The tick in which it began, or in the view the frame.
    AssetId sound;
    std::uint32_t index = 0; ///< Among those that began that sound in that step.

    friend constexpr auto operator<=>(const Cue&, const Cue&) = default;
};

struct Playback {
    static constexpr const char* type_name = "weft::Playback";

    enum class State : std::uint8_t { New, Wanted, Playing, Stopped };

    State state = State::New;
    Entity owner; ///< Tells a copy on another entity that it is new.
    Cue cue;
    double seconds = 0; ///< Of the sound that have gone by, each pass of a loop included.
    bool looping = false;
};

} // namespace detail

/// A sound that belongs to an entity of either world, and stops when the entity goes. In the simulation it is plain
/// data whose end is counted in ticks from the file's length, so it is the same with any sound card or none.
/// `volume`, `pitch`, `loop` and the position count while it plays, and another `sound` starts it afresh.
struct AudioSource {
    static constexpr const char* type_name = "weft::AudioSource";

    AssetId sound;
    float volume = 1;
    float pitch = 1;
    bool loop = false;
    bool play_on_start = true;
    bool destroy_on_finish = false; ///< Destroys the entity when the sound ends by itself.

    bool spatial = false;           ///< It comes from where the entity's `Transform` is.
    std::optional<DVec3> position3; ///< It comes from here instead.
    std::optional<Falloff> falloff; ///< The rest are as in `SoundOptions`.
    Bus bus = Bus::Effects;
    int priority = 0;
    std::optional<LoopPoints> loop_points;
    float fade_in = 0;
    float fade_out = 0; ///< When it is stopped, or its entity goes.

    detail::Playback playback;

    /// From the beginning, even if it is playing.
    void play() { playback.state = detail::Playback::State::Wanted; }
    void stop() { playback.state = detail::Playback::State::Stopped; }
    [[nodiscard]] bool playing() const {
        using enum detail::Playback::State;
        return playback.state == New ? play_on_start : playback.state != Stopped;
    }
};

/// 2D sounds are heard from this entity's `Transform`, and not from the camera. Of several, one of the view wins, and
/// then the lowest entity.
struct AudioListener {
    static constexpr const char* type_name = "weft::AudioListener";
};

/// Runs `AudioSource` and `AudioListener` in both worlds. An `App` does this. If the view has no `Audio`, it is given a
/// silent one, so a server that calls this has the same simulation as its players.
void add_audio_systems(Simulation& simulation);

} // namespace weft
