#include "mix.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::size_t most_music_fades = 4;

bool takes_a_voice(const VoiceState& voice) {
    return !voice.is_music && !voice.stopping();
}

} // namespace

Mix::Mix(std::size_t limit) : limit_(limit) {
    bus(Bus::Music).pauses_with_game = false;
    bus(Bus::Interface).pauses_with_game = false;
}

AudioStats Mix::stats() const {
    AudioStats now = stats_;
    now.voices = voices_in_use();
    return now;
}

std::size_t Mix::voices_in_use() const {
    return static_cast<std::size_t>(std::ranges::count_if(voices_, takes_a_voice));
}

VoiceState* Mix::find(Voice id) {
    const auto found = std::ranges::lower_bound(voices_, id, {}, &VoiceState::id);
    return found == voices_.end() || found->id != id || found->stopping() ? nullptr : &*found;
}

VoiceState* Mix::music() {
    for (VoiceState& voice : voices_)
        if (voice.is_music && !voice.stopping()) return &voice;
    return nullptr;
}

bool Mix::in_earshot(const SoundOptions& options) const {
    return place(options.position, options.falloff, listeners).gain > 0;
}

bool Mix::make_room(const SoundOptions& options, bool patient) {
    if (voices_in_use() < limit_) return true;
    const auto claim_of = [&](const SoundOptions& sound) {
        return std::tuple(sound.priority, in_earshot(sound), sound.loop);
    };
    VoiceState* weakest = nullptr;
    decltype(claim_of(options)) least;
    for (VoiceState& voice : voices_) {
        if (!takes_a_voice(voice)) continue;
        if (const auto claim = claim_of(voice.options); weakest == nullptr || claim < least) {
            weakest = &voice;
            least = claim;
        }
    }

    // A loop is the last of its equals to go, but still makes way for something new.
    const auto own = std::tuple(options.priority, in_earshot(options), !patient);
    if (patient ? own <= least : own < least) {
        stats_.refused += patient ? 0 : 1;
        return false;
    }
    ++stats_.stolen;
    weakest->stop(0);
    // So that a thousand sounds in one frame do not pile up.
    if (!weakest->has_channel()) voices_.erase(voices_.begin() + (weakest - voices_.data()));
    return true;
}

VoiceState* Mix::add(Live<Sound> sound, const SoundOptions& options, bool patient) {
    if (!make_room(options, patient)) return nullptr;
    voices_.reserve(channels_needed() + limit_);
    return &voices_.emplace_back(Voice{++last_id_}, std::move(sound), options);
}

VoiceState& Mix::add_music(Live<Sound> sound, const SoundOptions& options) {
    VoiceState& voice = voices_.emplace_back(Voice{++last_id_}, std::move(sound), options);
    voice.is_music = true;
    return voice;
}

void Mix::stop(Bus name, float fade) {
    for (VoiceState& voice : voices_)
        if (name == Bus::Master || voice.options.bus == name) voice.stop(fade);
}

bool Mix::game_holds(Bus name) {
    return game_paused_ && bus(name).pauses_with_game && bus(Bus::Master).pauses_with_game;
}

void Mix::set_game_paused(bool paused) {
    const bool pause_begins = !std::exchange(game_paused_, paused) && paused;
    for (VoiceState& voice : voices_) {
        // What is played in the frame that pauses is most likely the pause's own sound.
        const bool caught = pause_begins && !voice.played_this_frame;
        voice.held_by_game = (voice.held_by_game || caught) && game_holds(voice.options.bus);
        voice.played_this_frame = false;
    }
}

float Mix::gain_of(Bus name) {
    const float own = bus(name).volume.value() * bus(name).user_gain.value() * bus(name).unmuted.value();
    return name == Bus::Master ? own : own * gain_of(Bus::Master);
}

/// A sound that fades out has given up its voice but not its channel, and a new one must not wait for that.
void Mix::hurry_oldest_fades() {
    std::size_t sounds = 0;
    std::size_t tracks = 0;
    for (std::size_t index = voices_.size(); index-- > 0;) {
        VoiceState& voice = voices_[index];
        if (!voice.stopping() || !voice.has_channel()) continue;
        if (voice.is_music ? ++tracks > most_music_fades : ++sounds > limit_) voice.stop(0);
    }
}

void Mix::step(Output& output) {
    hurry_oldest_fades();
    const Output::Current current(output);
    const std::int64_t now = output.clock();
    const float dt = static_cast<float>(now - std::exchange(clock_, now)) * 1e-9F;
    for (BusState& each : buses_) {
        each.volume.advance(dt);
        each.user_gain.advance(dt);
        each.unmuted.advance(dt);
    }
    const Step step{output, listeners, scratch_, warnings_, stats_, dt};
    for (VoiceState& voice : voices_) {
        const Bus name = voice.options.bus;
        if (!voice.step(step, gain_of(name), bus(name).paused || bus(Bus::Master).paused)) voice.id = Voice::None;
    }
    std::erase_if(voices_, [](const VoiceState& voice) { return voice.id == Voice::None; });
}

} // namespace weft::detail
