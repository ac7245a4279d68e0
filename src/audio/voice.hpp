#pragma once

#include "output.hpp"
#include "ramp.hpp"

#include <weft/assets/live.hpp>
#include <weft/audio/audio.hpp>

#include <set>

namespace weft::detail {

/// What one step of the mixer gives a voice.
struct Step {
    Output& output;
    const Listeners& listeners;
    std::vector<float>& scratch;
    std::set<std::string>& warnings; ///< Those that have been logged.
    AudioStats& stats;
    float dt = 0; ///< How much the device has mixed since the last step.
};

/// A sound, from its `play` until its channel is free again.
class VoiceState {
public:
    VoiceState(Voice name, Live<Sound> sound, const SoundOptions& chosen);

    Voice id;
    SoundOptions options; ///< Its pitch, position and `loop` may change.
    Ramp volume;
    bool is_music = false;
    bool paused = false;
    bool held_by_game = false;
    bool played_this_frame = true;

    [[nodiscard]] AssetId sound() const { return sound_.id(); }
    [[nodiscard]] bool stopping() const { return stopping_; }
    [[nodiscard]] bool has_channel() const { return channel_ != nullptr; }
    void stop(float fade);

    /// False once it is over, and has given its channel back.
    [[nodiscard]] bool step(const Step& step, float bus_gain, bool bus_paused);

private:
    [[nodiscard]] bool begin(const Step& step);
    void advance(float dt);
    void end(const Step& step);

    Live<Sound> sound_;
    std::uint32_t version_ = 0;
    Channel* channel_ = nullptr;
    std::optional<Playhead> playhead_;
    double seconds_ = 0;
    Ramp fade_; ///< For the start and the stop.
    Ramp gate_; ///< For pauses and reloads.
    int silent_mixes_ = 0;
    bool stopping_ = false;
    bool asleep_ = false; ///< The source itself is paused.
};

} // namespace weft::detail
