// Gives voices to the sources of both worlds.

#include "checks.hpp"
#include "mixer.hpp"
#include "playback.hpp"

#include <weft/core/text.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

using State = Playback::State;

SoundOptions options_of(const AudioSource& source, std::optional<Vec2> position) {
    SoundOptions options{.volume = source.volume,
                         .pitch = source.pitch,
                         .falloff = source.falloff,
                         .bus = source.bus,
                         .priority = source.priority,
                         .loop = source.loop,
                         .loop_points = source.loop_points,
                         .fade_in = source.fade_in};
    if (source.position3)
        options.position = *source.position3;
    else if (source.spatial && position)
        options.position = *position;
    return options;
}

std::optional<Vec2> drawn_at(Entity entity, const Transform* local, const WorldTransform* global,
                             const Interpolation* interpolation) {
    const std::optional<Transform> at = placed_at(local, global);
    if (!at) return {};
    return interpolation == nullptr ? at->position : interpolation->of(entity, *at).position;
}

/// The voices of one world's sources.
class Performance {
public:
    void begin_frame(Mixer& mixer) {
        mixer_ = &mixer;
        began_.clear();
        for (Part& part : parts_) part.seen = false;
    }

    void note_beginning(const Cue& cue) { began_.insert(std::ranges::upper_bound(began_, cue), cue); }

    /// The tail rings out, since the card is a little behind the count.
    void let_ring_out(const AudioSource& source, std::optional<Vec2> position) {
        Part& part = part_of(source.playback.cue);
        if (is_fresh(part)) start(part, source.sound, checked(options_of(source, position)), false);
        const auto mix = mixer_->lock();
        if (VoiceState* voice = mix->find(std::exchange(part.voice, Voice::None))) {
            voice->options.loop = false;
            voice->paused = false;
            // It has had its passes, and what is queued may hold more.
            if (part.looped) voice->stop(part.fade_out);
        }
    }

    void keep_playing(const AudioSource& source, std::optional<Vec2> position, bool paused) {
        SoundOptions options = checked(options_of(source, position));
        Part& part = unseen_part_of(source.playback.cue);
        part.seen = true;
        part.looped |= source.loop;
        part.fade_out = checked_fade(source.fade_out);

        const bool fresh = is_fresh(part);
        // A loop gives its voice up while nobody could hear it, and joins in again where it would have been.
        const bool wanted = !source.loop || mixer_->lock()->in_earshot(options);
        if (wanted && (fresh || (source.loop && mixer_->lock()->find(part.voice) == nullptr))) {
            // A save may hold any value.
            if (!fresh) options.start = source.playback.seconds > 0 ? source.playback.seconds : 0;
            start(part, source.playback.cue.sound, options, !fresh);
        }

        const auto mix = mixer_->lock();
        VoiceState* voice = mix->find(part.voice);
        if (voice == nullptr) return;
        if (!wanted) return voice->stop(0);
        voice->volume.go_to(options.volume, 0);
        voice->options = options;
        voice->paused = paused || mix->game_holds(source.bus);
    }

    void end_frame() {
        const auto mix = mixer_->lock();
        for (const Part& part : parts_)
            if (VoiceState* voice = part.seen ? nullptr : mix->find(part.voice)) voice->stop(part.fade_out);
        std::erase_if(parts_, [](const Part& part) { return !part.seen; });
    }

private:
    struct Part {
        Cue cue;
        Voice voice = Voice::None;
        float fade_out = 0;
        bool seen = false;
        bool tried = false;
        bool looped = false;
    };

    Part& part_of(const Cue& cue) {
        const auto place = std::ranges::lower_bound(parts_, cue, {}, &Part::cue);
        return place != parts_.end() && place->cue == cue ? *place : *parts_.insert(place, Part{cue});
    }

    /// Sources that were merged from a save may share a cue, and each needs a voice.
    Part& unseen_part_of(const Cue& cue) {
        const auto place = std::ranges::partition_point(
            parts_, [&](const Part& part) { return part.cue < cue || (part.cue == cue && part.seen); });
        return place != parts_.end() && place->cue == cue ? *place : *parts_.insert(place, Part{cue});
    }

    /// True once, and only for a beginning that the view has just heard of: not for one that a load or a rewind shows.
    bool is_fresh(Part& part) const {
        return !std::exchange(part.tried, true) && std::ranges::binary_search(began_, part.cue);
    }

    void start(Part& part, AssetId sound, const SoundOptions& options, bool patient) {
        Live<Sound> file = mixer_->load_to_play(sound);
        const auto mix = mixer_->lock();
        if (mixer_->silent() || file.state() == LoadState::Failed) return;
        if (const VoiceState* voice = mix->add(std::move(file), options, patient)) part.voice = voice->id;
    }

    Mixer* mixer_ = nullptr;
    std::vector<Cue> began_;  ///< Sorted.
    std::vector<Part> parts_; ///< Sorted by cue.
};

void keep_all_playing(const World& world, const Interpolation* interpolation, Performance& performance) {
    for (const auto [entity, source, local, global, paused] :
         world.query<const AudioSource, Maybe<const Transform>, Maybe<const WorldTransform>, Maybe<const Paused>>()) {
        if (source.playback.state != State::Playing || source.playback.owner != entity) continue;
        try {
            performance.keep_playing(source, drawn_at(entity, local, global, interpolation), paused != nullptr);
        } catch (const Error& error) {
            throw Error(concat("the AudioSource of ", entity, ": ", error.what()));
        }
    }
}

std::optional<Vec2> find_listener(const World& world, const Interpolation* interpolation) {
    Entity best;
    std::optional<Vec2> position;
    for (const auto [entity, local, global] :
         world.query<const Transform, Maybe<const WorldTransform>, With<AudioListener>>()) {
        if (best && best.index() < entity.index()) continue;
        best = entity;
        position = drawn_at(entity, &local, global, interpolation);
    }
    return position;
}

} // namespace

class SourcePlayer {
public:
    void update(const World& simulation, ViewWorld view, Audio& audio, const FrameTime& frame,
                const Interpolation* interpolation, EventReader<CueBegan> beginnings, EventReader<CueEnded> endings) {
        Mixer& mixer = *audio.mixer_;
        std::optional<Vec2> listener = find_listener(*view, nullptr);
        if (!listener) listener = find_listener(simulation, interpolation);
        mixer.lock()->listeners.entity = listener;

        simulated_.begin_frame(mixer);
        for (const CueBegan& beginning : beginnings) simulated_.note_beginning(beginning.cue);
        keep_all_playing(simulation, interpolation, simulated_);
        for (const CueEnded& ending : endings) simulated_.let_ring_out(ending.source, ending.position);
        simulated_.end_frame();

        shown_.begin_frame(mixer);
        run_view_on(*view, frame, mixer);
        keep_all_playing(*view, nullptr, shown_);
        shown_.end_frame();
    }

private:
    void run_view_on(World& view, const FrameTime& frame, Mixer& mixer) {
        cues_.begin_step(++frames_);
        for (auto [entity, source, local, global] :
             view.query<AudioSource, Maybe<const Transform>, Maybe<const WorldTransform>, Without<Paused>>()) {
            // This frame's time went by before it began.
            if (cues_.start_if_due(entity, source)) {
                shown_.note_beginning(source.playback.cue);
                continue;
            }
            if (source.playback.state != State::Playing || mixer.lock()->game_holds(checked_bus(source.bus))) continue;
            run_on(entity, source, static_cast<double>(frame.real_dt));
            if (source.loop) continue;
            const Live<Sound> file = source.sound ? mixer.load(source.sound) : Live<Sound>();
            if (file.state() == LoadState::Loading || !stop_at_end(source, file.get().get())) continue;
            shown_.let_ring_out(source, drawn_at(entity, local, global, nullptr));
            if (source.destroy_on_finish) view.destroy(entity);
        }
    }

    Performance simulated_;
    Performance shown_;
    Cues cues_;
    std::uint64_t frames_ = 0;
};

} // namespace detail

namespace {

struct AudioSystemsAdded {
    static constexpr bool view = true;
};

} // namespace

void add_audio_systems(Simulation& simulation) {
    World& view = simulation.view();
    if (view.try_resource<AudioSystemsAdded>() != nullptr) return;
    view.insert_resource(AudioSystemsAdded{});
    if (view.try_resource<Audio>() == nullptr)
        view.insert_resource(Audio(simulation.assets(), {.output = AudioOutput::None}));
    detail::add_source_ticks(simulation);
    simulation.add_system(Phase::Draw, detail::SourcePlayer(), {.priority = last_priority, .name = "weft::audio"});
}

} // namespace weft
