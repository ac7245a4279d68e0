#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/audio/audio_options.hpp>
#include <weft/audio/sound_options.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace weft {

class Assets;

namespace detail {
class Mixer;
class SourcePlayer;
} // namespace detail

/// One playing of a sound. It stays safe to use after the sound has ended, and then does nothing.
enum class Voice : std::uint64_t { None };

struct AudioStats {
    std::size_t voices = 0;  ///< In use now, of `AudioOptions::voices`.
    std::size_t stolen = 0;  ///< Sounds that have been ended to make room.
    std::size_t refused = 0; ///< Sounds that found no room.
    std::size_t starved = 0; ///< Times that a sound ran dry before its end.
};

/// Plays WAV, Ogg, FLAC and MP3 files: a resource of the view. No call waits for the device, and sound goes on however
/// long a frame takes. Whatever stops or pauses a sound takes it down over 10 ms at least, so that it does not click.
///
///     void blasts(weft::EventReader<Exploded> events, weft::Audio& audio) {
///         for (const Exploded& blast : events) audio.play("blast.ogg", {.position = blast.where});
///     }
class Audio {
public:
    static constexpr bool view = true;

    /// Throws for an option out of range, or if a loopback output cannot be made.
    explicit Audio(const Assets& assets, const AudioOptions& options = {});
    Audio(Audio&& other) noexcept;
    Audio& operator=(Audio&& other) noexcept;
    ~Audio();

    /// Starts as soon as the file has loaded. Gives `Voice::None` if there is no output, no room, or no good file.
    /// A file that is missing or corrupt is logged once.
    Voice play(AssetId sound, const SoundOptions& options = {});
    /// Loads the file and opens the device, so that the first `play` is not late.
    void preload(AssetId sound);

    /// Plays on `Bus::Music`, in place of the last music. Asking for what is already playing only sets its volume.
    Voice play_music(AssetId music, const MusicOptions& options = {});
    void stop_music(float fade = 1);

    /// From `play` until it ends, is stopped or is stolen, pauses included.
    [[nodiscard]] bool playing(Voice voice) const;
    void stop(Voice voice, float fade = 0);
    void set_paused(Voice voice, bool paused);
    void set_volume(Voice voice, float volume, float fade = 0);
    void set_pitch(Voice voice, float pitch);
    void set_position(Voice voice, const SoundPosition& position);

    void stop(Bus bus, float fade = 0);
    void set_paused(Bus bus, bool paused);
    void set_volume(Bus bus, float volume, float fade = 0);
    /// Where it is, or is fading to.
    [[nodiscard]] float volume(Bus bus) const;
    /// The player's say, which multiplies the game's volume. It starts at 1, and `add_settings` looks after it.
    void set_user_gain(Bus bus, float gain);
    /// Its sounds go on unheard, and its volume is kept.
    void set_muted(Bus bus, bool muted);
    [[nodiscard]] bool muted(Bus bus) const;
    /// Whether a pause of the game holds the bus's sounds. At first all but `Music` and `Interface` say yes.
    /// What is played during the pause is heard either way.
    void set_pauses_with_game(Bus bus, bool pauses);

    /// Wins over any `AudioListener` and the camera. Throws unless the reach is above zero.
    void set_listener(const Listener& listener);
    /// Throws if `forward` and `up` are zero or parallel.
    void set_listener(const Listener3& listener);
    /// Undoes both.
    void reset_listener();

    [[nodiscard]] AudioStats stats() const;

    /// Mixes the next samples, left and right in turn. They do not depend on how the calls are cut up.
    /// Throws unless the output is `Loopback` and the size is even.
    void render(std::span<float> samples);

    /// The app calls this once a frame. `camera` is the 2D listener unless there is another.
    void follow_game(bool paused, const Listener& camera);

private:
    friend class detail::SourcePlayer;

    std::unique_ptr<detail::Mixer> mixer_;
};

} // namespace weft
