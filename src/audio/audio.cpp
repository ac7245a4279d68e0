#include <weft/audio/audio.hpp>

#include "checks.hpp"
#include "mixer.hpp"

#include <weft/core/text.hpp>

namespace weft {

using detail::checked_bus, detail::checked_fade, detail::checked_volume, detail::VoiceState;

Audio::Audio(const Assets& assets, const AudioOptions& options)
    : mixer_(std::make_unique<detail::Mixer>(assets, options)) {}
Audio::Audio(Audio&& other) noexcept = default;
Audio& Audio::operator=(Audio&& other) noexcept = default;
Audio::~Audio() = default;

Voice Audio::play(AssetId sound, const SoundOptions& options) {
    const SoundOptions chosen = detail::checked(options);
    Live<detail::Sound> file = mixer_->load_to_play(sound);
    const auto mix = mixer_->lock();
    if (mixer_->silent() || file.state() == LoadState::Failed) return Voice::None;
    const VoiceState* voice = mix->add(std::move(file), chosen);
    return voice == nullptr ? Voice::None : voice->id;
}

void Audio::preload(AssetId sound) {
    static_cast<void>(mixer_->load_to_play(sound));
}

Voice Audio::play_music(AssetId music, const MusicOptions& options) {
    const float cross_fade = checked_fade(options.cross_fade);
    SoundOptions chosen = detail::checked({.volume = options.volume,
                                           .bus = Bus::Music,
                                           .loop = options.loop,
                                           .loop_points = options.loop_points,
                                           .fade_in = options.fade_in,
                                           .start = options.start});
    Live<detail::Sound> file = mixer_->load_to_play(music);
    const auto mix = mixer_->lock();
    if (VoiceState* current = mix->music()) {
        if (current->sound() == music) {
            if (current->options.volume != chosen.volume) current->volume.go_to(chosen.volume, cross_fade);
            current->options.volume = chosen.volume;
            return current->id;
        }
        if (current->has_channel()) chosen.fade_in = cross_fade;
        current->stop(cross_fade);
    }
    if (mixer_->silent() || file.state() == LoadState::Failed) return Voice::None;
    return mix->add_music(std::move(file), chosen).id;
}

void Audio::stop_music(float fade) {
    fade = checked_fade(fade);
    const auto mix = mixer_->lock();
    if (VoiceState* current = mix->music()) current->stop(fade);
}

bool Audio::playing(Voice voice) const {
    return mixer_->lock()->find(voice) != nullptr;
}

void Audio::stop(Voice voice, float fade) {
    fade = checked_fade(fade);
    const auto mix = mixer_->lock();
    if (VoiceState* found = mix->find(voice)) found->stop(fade);
}

void Audio::set_paused(Voice voice, bool paused) {
    const auto mix = mixer_->lock();
    if (VoiceState* found = mix->find(voice)) found->paused = paused;
}

void Audio::set_volume(Voice voice, float volume, float fade) {
    volume = checked_volume(volume);
    fade = checked_fade(fade);
    const auto mix = mixer_->lock();
    if (VoiceState* found = mix->find(voice)) found->volume.go_to(volume, fade);
}

void Audio::set_pitch(Voice voice, float pitch) {
    pitch = detail::checked_pitch(pitch);
    const auto mix = mixer_->lock();
    if (VoiceState* found = mix->find(voice)) found->options.pitch = pitch;
}

void Audio::set_position(Voice voice, const SoundPosition& position) {
    const auto mix = mixer_->lock();
    if (VoiceState* found = mix->find(voice)) found->options.position = position;
}

void Audio::stop(Bus bus, float fade) {
    mixer_->lock()->stop(checked_bus(bus), checked_fade(fade));
}

void Audio::set_paused(Bus bus, bool paused) {
    mixer_->lock()->bus(checked_bus(bus)).paused = paused;
}

void Audio::set_volume(Bus bus, float volume, float fade) {
    mixer_->lock()->bus(checked_bus(bus)).volume.go_to(checked_volume(volume), checked_fade(fade));
}

float Audio::volume(Bus bus) const {
    return mixer_->lock()->bus(checked_bus(bus)).volume.target();
}

void Audio::set_user_gain(Bus bus, float gain) {
    const auto mix = mixer_->lock();
    mix->bus(checked_bus(bus)).user_gain.go_to(checked_volume(gain), mix->empty() ? 0 : detail::declick_seconds);
}

void Audio::set_muted(Bus bus, bool muted) {
    const auto mix = mixer_->lock();
    mix->bus(checked_bus(bus)).unmuted.go_to(muted ? 0 : 1, mix->empty() ? 0 : detail::declick_seconds);
}

bool Audio::muted(Bus bus) const {
    return mixer_->lock()->bus(checked_bus(bus)).unmuted.target() == 0;
}

void Audio::set_pauses_with_game(Bus bus, bool pauses) {
    mixer_->lock()->bus(checked_bus(bus)).pauses_with_game = pauses;
}

void Audio::set_listener(const Listener& listener) {
    if (!(listener.reach > 0))
        throw Error(concat("a listener's reach is ", listener.reach, ", but must be above zero"));
    mixer_->lock()->listeners.chosen = listener;
}

void Audio::set_listener(const Listener3& listener) {
    if (!(length(cross(normalize(listener.forward), normalize(listener.up))) > 1e-6F))
        throw Error("a listener's forward and up must be neither zero nor parallel");
    mixer_->lock()->listeners.in_3d = listener;
}

void Audio::reset_listener() {
    const auto mix = mixer_->lock();
    mix->listeners.chosen.reset();
    mix->listeners.in_3d = {};
}

AudioStats Audio::stats() const {
    return mixer_->lock()->stats();
}

void Audio::render(std::span<float> samples) {
    mixer_->render(samples);
}

void Audio::follow_game(bool paused, const Listener& camera) {
    const auto mix = mixer_->lock();
    mix->set_game_paused(paused);
    if (camera.reach > 0) mix->listeners.camera = camera;
}

} // namespace weft
