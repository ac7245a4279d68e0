#include "animation_systems.hpp"

#include "animation_player.hpp"
#include "sheet_library.hpp"

#include <weft/core/log.hpp>
#include <weft/save/detail/suggestion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::detail {
namespace {

/// Finds each animation's frames. Neighbours in a table mostly share them, so it remembers the last.
class ReelFinder {
public:
    ReelFinder(SheetLibrary& library, const World& simulation)
        : library_(library), reloaded_(simulation.try_resource<ReloadedSheets>()) {}

    /// `animation` must last as long as the finder.
    const std::optional<Reel>& find(const Animation& animation) {
        const Animation* last = std::exchange(last_, &animation);
        const bool same_sheet = last != nullptr && last->sheet == animation.sheet;
        if (same_sheet && last->clip == animation.clip) return reel_;
        if (!same_sheet) sheet_ = load(animation.sheet);
        reel_ = sheet_ ? Reel::find(**sheet_, animation.clip) : std::nullopt;
        if (sheet_ && !reel_ && library_.first_complaint(animation.sheet, animation.clip))
            complain(animation, **sheet_);
        return reel_;
    }

private:
    [[nodiscard]] std::optional<Shared<Sheet>> load(AssetId file) const {
        if (!file) return std::nullopt;
        Result<Shared<Sheet>> sheet = library_.get(file, reloaded_);
        return sheet ? std::optional(*std::move(sheet)) : std::nullopt;
    }

    static void complain(const Animation& animation, const Sheet& sheet) {
        std::vector<std::string_view> names;
        names.reserve(sheet.clips.size() + sheet.frames.size());
        for (const auto& entry : sheet.clips) names.emplace_back(entry.first);
        for (const SheetFrame& frame : sheet.frames)
            if (!frame.name.empty()) names.emplace_back(frame.name);
        log::warning(animation.sheet.path(), ": an Animation stands still, since there is no clip or frame '",
                     animation.clip, '\'', suggestion(animation.clip, names));
    }

    SheetLibrary& library_;
    const ReloadedSheets* reloaded_;
    const Animation* last_ = nullptr;
    std::optional<Shared<Sheet>> sheet_;
    std::optional<Reel> reel_;
};

/// What lets time pass.
struct Playback {
    TimeStep step;
    EventWriter<AnimationEvent> events;
    EventWriter<AnimationFinished> endings;

    void advance(Entity entity, Animation& animation, const Reel& reel) const {
        if (animation.finished()) return;
        detail::advance(animation, reel, step, [&](int place) {
            for (const std::string& name : reel.frame(place).events) events.send({entity, name, place});
            for (const Cue& cue : animation.cues)
                if (cue.frame == place && cue.clip == animation.clip) events.send({entity, cue.name, place});
        });
        if (animation.finished()) endings.send({entity, animation.clip});
    }
};

void show(const Animation& animation, const Reel& reel, Sprite& sprite) {
    const Vec2 own_pivot = sprite.pivot;
    reel.frame(animation.state.frame).apply_to(sprite);
    if (animation.keep_pivot) sprite.pivot = own_pivot;
}

/// With no `playback`, it only shows each animation's present frame.
void animate(World& world, ReelFinder reels, const Playback* playback) {
    world.query<Animation, Maybe<Sprite>, Maybe<const Paused>>().each(
        [&](Entity entity, Animation& animation, Sprite* sprite, const Paused* paused) {
            const std::optional<Reel>& reel = reels.find(animation);
            if (!reel) return;
            settle(animation, *reel);
            const bool runs = playback != nullptr && paused == nullptr;
            if (runs) playback->advance(entity, animation, *reel);
            animation.state.sheet_frame = reel->sheet_frame(animation.state.frame);

            Sprite added;
            show(animation, *reel, sprite != nullptr ? *sprite : added);
            if (runs && animation.finished() && animation.destroy_on_finish)
                world.destroy(entity);
            else if (sprite == nullptr)
                world.add(entity, added);
        });
}

struct AnimateInTick {
    SheetLibrary* library;

    void start(World& world) const { animate(world, {*library, world}, nullptr); }

    void update(World& world, MessageReader<SheetChanged> changes, EventWriter<AnimationEvent> events,
                EventWriter<AnimationFinished> endings) const {
        accept_reloads(world, changes);
        const Playback playback{world.resource<const Time>(), events, endings};
        animate(world, {*library, world}, &playback);
    }
};

struct AnimateInFrame {
    SheetLibrary* library;

    void update(const World& simulation, ViewWorld view, EventWriter<AnimationEvent> events,
                EventWriter<AnimationFinished> endings) const {
        const Playback playback{view->resource<const FrameTime>(), events, endings};
        animate(*view, {*library, simulation}, &playback);
    }
};

struct WatchSheets {
    SheetLibrary* library;

    void update(const ReloadedSheets* reloaded, Messages& messages) const { library->send_changes(reloaded, messages); }
};

} // namespace

void add_animation_systems(Simulation& simulation) {
    SheetLibrary* library = simulation.view()
                                .insert_resource(SheetService{std::make_unique<SheetLibrary>(simulation.assets())})
                                .library.get();
    simulation.add_system(Phase::Controls, WatchSheets{library}, {.name = "weft::watch_sheets"});
    simulation.add_system(Phase::Late, AnimateInTick{library}, {.priority = last_priority, .name = "weft::animate"});
    simulation.add_system(Phase::Frame, AnimateInFrame{library}, {.priority = last_priority, .name = "weft::animate"});
}

} // namespace weft::detail
