#include "voice.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

// OpenAL glides to a new gain over the next mix, and one may have been under way when it was set.
constexpr int mixes_to_fall_silent = 2;

/// Keeps the power of a cross-fade level.
float equal_power(float share) {
    return share >= 1 ? 1 : std::sin(share * math::pi / 2);
}

} // namespace

VoiceState::VoiceState(Voice name, Live<Sound> sound, const SoundOptions& chosen)
    : id(name), options(chosen), volume(chosen.volume), sound_(std::move(sound)), seconds_(chosen.start), fade_(0) {
    fade_.go_to(1, chosen.start > 0 ? std::max(chosen.fade_in, declick_seconds) : chosen.fade_in);
}

void VoiceState::stop(float fade) {
    stopping_ = true;
    fade_.go_to(0, std::max(fade, declick_seconds));
}

bool VoiceState::begin(const Step& step) {
    version_ = sound_.version();
    std::shared_ptr<const Sound> loaded = sound_.get();
    if (!loaded) return false;
    channel_ = step.output.take_channel();
    if (channel_ == nullptr) return false;

    const Result<LoopPoints> loop = loaded->fit(options.loop_points.value_or(loaded->loop));
    if (!loop && step.warnings.insert(loop.error().what()).second) log::warning(loop.error().what());
    const LoopPoints points = loop ? *loop : LoopPoints{0, loaded->format.frames};
    playhead_.emplace(std::move(loaded), points, seconds_, options.loop);
    silent_mixes_ = 0;
    return true;
}

void VoiceState::end(const Step& step) {
    step.output.give_back(*channel_);
    channel_ = nullptr;
    playhead_.reset();
}

void VoiceState::advance(float dt) {
    const bool silent = gate_.rests_at(0) || fade_.rests_at(0);
    if (!silent)
        silent_mixes_ = 0;
    else if (dt > 0)
        silent_mixes_ = std::min(silent_mixes_ + 1, mixes_to_fall_silent);
    if (asleep_) return;
    fade_.advance(dt);
    gate_.advance(dt);
    volume.advance(dt);
    seconds_ += static_cast<double>(dt * options.pitch);
}

bool VoiceState::step(const Step& step, float bus_gain, bool bus_paused) {
    const bool held = paused || held_by_game || bus_paused;
    if (channel_ == nullptr) {
        if (stopping_ || sound_.state() == LoadState::Failed) return false;
        if (held || !begin(step)) return true;
    } else {
        // A loop would otherwise never be heard in its new version.
        const bool outdated = options.loop && !stopping_ && sound_.version() != version_;
        if (held || outdated)
            gate_.go_to(0, declick_seconds);
        else if (!stopping_)
            gate_.go_to(1, declick_seconds);
        advance(step.dt);
        if (silent_mixes_ == mixes_to_fall_silent && (stopping_ || outdated)) {
            end(step);
            return !stopping_;
        }
    }

    asleep_ = held && silent_mixes_ == mixes_to_fall_silent;
    const Placement placed = place(options.position, options.falloff, step.listeners);
    const float gain = volume.value() * bus_gain * placed.gain * equal_power(fade_.value()) * gate_.value();
    channel_->aim(gain, options.pitch, placed.direction);
    const Channel::Flow flow = channel_->feed(*playhead_, options.loop, asleep_, step.scratch);
    if (flow == Channel::Flow::Starved) ++step.stats.starved;
    if (flow == Channel::Flow::Ended) end(step);
    return channel_ != nullptr;
}

} // namespace weft::detail
