#include "playback.hpp"

#include "checks.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/log.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace weft::detail {
namespace {

using State = Playback::State;

// Far less than a sample, and far more than a sum of ticks drifts by.
constexpr double rounding = 1e-7;

/// Counts the simulation's sources down in ticks.
class SourceTicks {
public:
    using Sources = Query<AudioSource, Maybe<const Transform>, Maybe<const WorldTransform>, Without<Paused>>;

    void update(Sources sources, const Time& time, const Assets& assets, Commands commands,
                EventWriter<CueBegan> beginnings, EventWriter<CueEnded> endings) const {
        memory_->cues.begin_step(time.tick);
        for (auto [entity, source, local, global] : sources) {
            if (memory_->cues.start_if_due(entity, source)) beginnings.send({source.playback.cue});
            if (source.playback.state != State::Playing) continue;
            run_on(entity, source, 1.0 / time.rate);
            if (source.loop || !stop_at_end(source, outline_of(source.sound, assets))) continue;

            const std::optional<Transform> at = placed_at(local, global);
            endings.send({source, at ? std::optional(at->position) : std::nullopt});
            if (source.destroy_on_finish) commands.destroy(entity);
        }
    }

private:
    /// Nothing here outlasts a tick but the outlines, and a file that a tick has read never changes.
    struct Memory {
        Cues cues;
        std::map<AssetId, std::optional<SoundOutline>> outlines;
    };

    [[nodiscard]] const SoundOutline* outline_of(AssetId sound, const Assets& assets) const {
        const auto [known, is_new] = memory_->outlines.try_emplace(sound);
        if (is_new && sound) {
            const Result<Asset> file = assets.read(sound);
            Result<SoundOutline> outline = file ? outline_sound(file->bytes, sound.path()) : file.error();
            if (outline)
                known->second = *std::move(outline);
            else
                log::warning(outline.error().what(), "; an AudioSource that plays it ends at once");
        }
        return known->second ? &*known->second : nullptr;
    }

    std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
};

} // namespace

bool Cues::start_if_due(Entity entity, AudioSource& source) {
    Playback& playback = source.playback;
    if (playback.owner && playback.owner != entity && playback.state != State::Wanted) playback.state = State::New;
    playback.owner = entity;
    if (playback.state == State::New) playback.state = source.play_on_start ? State::Wanted : State::Stopped;
    if (playback.state == State::Playing && playback.cue.sound != source.sound) playback.state = State::Wanted;
    if (playback.state != State::Wanted) return false;

    auto count = std::ranges::find(counts_, source.sound, &std::pair<AssetId, std::uint32_t>::first);
    if (count == counts_.end()) count = counts_.insert(count, {source.sound, 0});
    playback = {.state = State::Playing, .owner = entity, .cue = {step_, source.sound, count->second++}};
    return true;
}

void run_on(Entity entity, AudioSource& source, double dt) {
    if (std::isnan(source.pitch)) throw Error(concat("the AudioSource of ", entity, ": its pitch is not a number"));
    source.playback.seconds += dt * static_cast<double>(checked_pitch(source.pitch));
    source.playback.looping |= source.loop;
}

bool stop_at_end(AudioSource& source, const SoundOutline* sound) {
    Playback& playback = source.playback;
    if (sound != nullptr && std::exchange(playback.looping, false)) {
        // It finishes the pass that it is in.
        const Result<LoopPoints> loop = sound->fit(source.loop_points.value_or(sound->loop));
        const double start = loop ? static_cast<double>(loop->start) / sound->format.rate : 0;
        const double end = loop ? static_cast<double>(loop->end) / sound->format.rate : sound->format.seconds();
        if (playback.seconds > end) playback.seconds = start + std::fmod(playback.seconds - start, end - start);
    }
    if (sound != nullptr && playback.seconds < sound->format.seconds() - rounding) return false;
    playback.state = State::Stopped;
    return true;
}

std::optional<Transform> placed_at(const Transform* local, const WorldTransform* global) {
    if (local == nullptr) return {};
    return global == nullptr ? *local : Transform(*global);
}

void add_source_ticks(Simulation& simulation) {
    // After the game's systems, and before children are placed for the last time.
    simulation.add_system(Phase::Late, SourceTicks(), {.priority = last_priority - 1, .name = "weft::audio"});
}

} // namespace weft::detail
