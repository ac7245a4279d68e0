#pragma once

#include "voice.hpp"

namespace weft::detail {

struct BusState {
    Ramp volume;
    Ramp user_gain;
    Ramp unmuted;
    bool paused = false;
    bool pauses_with_game = true;
};

/// All that is playing, and the rules for who gets a voice.
class Mix {
public:
    explicit Mix(std::size_t limit);

    Listeners listeners;

    /// Stolen voices need channels of their own while they fade, and so does music.
    [[nodiscard]] std::size_t channels_needed() const { return 2 * limit_ + 8; }
    [[nodiscard]] bool empty() const { return voices_.empty(); }
    [[nodiscard]] AudioStats stats() const;

    [[nodiscard]] BusState& bus(Bus name) { return buses_[static_cast<std::size_t>(name)]; }
    /// Null once it has ended or been stopped.
    [[nodiscard]] VoiceState* find(Voice id);
    [[nodiscard]] VoiceState* music();
    [[nodiscard]] bool in_earshot(const SoundOptions& options) const;

    /// Null if there is no room. A `patient` sound will ask again, so it steals from no equal.
    VoiceState* add(Live<Sound> sound, const SoundOptions& options, bool patient = false);
    VoiceState& add_music(Live<Sound> sound, const SoundOptions& options);
    void stop(Bus name, float fade);

    void set_game_paused(bool paused);
    /// Whether the game's pause now holds this bus.
    [[nodiscard]] bool game_holds(Bus name);

    void step(Output& output);
    /// For when the output has gone.
    void clear() { voices_.clear(); }

private:
    [[nodiscard]] bool make_room(const SoundOptions& options, bool patient);
    [[nodiscard]] std::size_t voices_in_use() const;
    [[nodiscard]] float gain_of(Bus name);
    void hurry_oldest_fades();

    std::size_t limit_;
    std::vector<VoiceState> voices_; ///< Oldest first.
    std::array<BusState, static_cast<std::size_t>(Bus::Interface) + 1> buses_;
    std::uint64_t last_id_ = 0;
    bool game_paused_ = false;
    std::int64_t clock_ = 0;
    AudioStats stats_;
    std::vector<float> scratch_;
    std::set<std::string> warnings_;
};

} // namespace weft::detail
