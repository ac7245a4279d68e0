#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/ecs/entity.hpp>
#include <weft/scene/tween.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// An event for one frame of a clip, beside those that the sheet has.
struct Cue {
    static constexpr const char* type_name = "weft::Cue";

    std::string clip;
    int frame = 0; ///< Of the clip, counted from 0.
    std::string name;
};

/// How far an animation has come.
struct AnimationState {
    static constexpr const char* type_name = "weft::AnimationState";

    int frame = -1;       ///< Of the clip, counted from 0. -1 is whichever end it begins at.
    int sheet_frame = 0;  ///< Which of the sheet's frames was last shown.
    Flicks elapsed = 0;   ///< In this frame.
    int passes = 0;       ///< How many are over, if they are limited.
    bool started = false; ///< Whether its first frame has had its events.
    bool returning = false;
    bool finished = false;
};

/// Plays a clip on the entity's `Sprite`, and adds one if there is none. It keeps time as a `Timer` does, at the end of
/// `Phase::Late`, or of `Phase::Frame` in the view. A sheet or clip that cannot be had is logged once, and the
/// animation stands still.
///
///     commands.spawn(weft::Transform{}, weft::Animation{.sheet = "hero.json", .clip = "walk"});
struct Animation {
    static constexpr const char* type_name = "weft::Animation";

    AssetId sheet;
    /// A clip's name, a frame's name, or nothing for all the frames. Assigning keeps the place, as a walker who turns
    /// should; `play` begins afresh.
    std::string clip;
    float speed = 1;              ///< Below zero, it runs the other way.
    std::optional<Repeat> repeat; ///< In place of the clip's own, and of its `passes`.
    int passes = 0;               ///< In place of the clip's own, if above 0.
    bool reverse = false;         ///< Runs against the clip's direction, from where it is.
    bool paused = false;
    bool destroy_on_finish = false;
    bool keep_pivot = false; ///< Leaves `Sprite::pivot` alone, though the frames have their own.
    std::vector<Cue> cues;
    AnimationState state;

    /// Begins that clip, unless it is the present one, so it can be called every tick.
    void play(std::string_view name) {
        if (clip == name) return;
        clip = name;
        restart();
    }
    void restart() { state = {.sheet_frame = state.sheet_frame}; }
    /// Begins afresh from a frame of the clip. One past the end is the last.
    void seek(int frame) { state = {.frame = frame, .sheet_frame = state.sheet_frame}; }

    [[nodiscard]] bool finished() const { return state.finished; }
};

/// An animation has come to, or skipped, a frame that has this event or cue.
struct AnimationEvent {
    static constexpr const char* type_name = "weft::AnimationEvent";

    Entity entity;
    std::string name;
    int frame = 0; ///< Of the clip.
};

/// The last frame of an animation's last pass has had its time.
struct AnimationFinished {
    static constexpr const char* type_name = "weft::AnimationFinished";

    Entity entity;
    std::string clip;
};

} // namespace weft
