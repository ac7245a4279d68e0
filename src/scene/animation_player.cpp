#include "animation_player.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// After so many frames in one step, whole laps pass at once and without their events.
constexpr int most_frames_entered = 4096;
/// A century is less, and a sum of three of these still fits.
constexpr Flicks longest = Flicks{1} << 61U;

class Player {
public:
    Player(Animation& animation, const Reel& reel) : reel_(reel), state_(animation.state) {
        const Clip* clip = reel.clip();
        const Repeat repeat = animation.repeat.value_or(clip != nullptr ? clip->repeat : Repeat::Loop);
        ping_pong_ = repeat == Repeat::PingPong;
        if (clip != nullptr && !animation.repeat) passes_ = clip->passes;
        if (animation.passes > 0) passes_ = animation.passes;
        if (repeat == Repeat::Once) passes_ = 1;
        reversed_ = (animation.reverse != (animation.speed < 0)) != (clip != nullptr && clip->reverse);
    }

    void settle() {
        if (!ping_pong_) state_.returning = false;
        state_.frame = state_.frame < 0 ? beginning() : std::min(state_.frame, reel_.size() - 1);
    }

    void advance(Flicks time, TimeStep step, FunctionRef<void(int)> enter) {
        // A file may hold any value.
        state_.passes = std::clamp(state_.passes, 0, std::max(passes_ - 1, 0));
        Flicks due = length(state_.frame, step);
        state_.elapsed = std::clamp<Flicks>(state_.elapsed, 0, due) + time;
        for (int entered = 0; state_.elapsed >= due; ++entered) {
            if (!move_on()) {
                state_.elapsed = due;
                state_.finished = true;
                return;
            }
            state_.elapsed -= due;
            due = length(state_.frame, step);
            enter(state_.frame);
            if (entered == most_frames_entered) skip_laps(step);
        }
    }

private:
    [[nodiscard]] bool backwards() const { return reversed_ != state_.returning; }
    [[nodiscard]] int beginning() const { return backwards() ? reel_.size() - 1 : 0; }
    [[nodiscard]] int end() const { return reel_.size() - 1 - beginning(); }
    [[nodiscard]] bool bounces() const { return ping_pong_ && reel_.size() > 1; }
    [[nodiscard]] Flicks length(int place, TimeStep step) const {
        return std::clamp<Flicks>(step.measure(reel_.seconds(place)), 1, longest);
    }

    /// False if the last pass is over.
    bool move_on() {
        if (state_.frame == end()) {
            if (passes_ > 0 && ++state_.passes >= passes_) return false;
            if (!bounces()) {
                state_.frame = beginning();
                return true;
            }
            state_.returning = !state_.returning;
        }
        state_.frame += backwards() ? -1 : 1;
        return true;
    }

    void skip_laps(TimeStep step) {
        Flicks lap = 0;
        for (int place = 0; place < reel_.size() && lap <= state_.elapsed; ++place) {
            const bool twice = bounces() && place > 0 && place < reel_.size() - 1;
            lap += length(place, step);
            if (twice && lap <= state_.elapsed) lap += length(place, step);
        }
        const int passes_in_lap = bounces() ? 2 : 1;
        Flicks laps = state_.elapsed / std::max<Flicks>(lap, 1);
        if (passes_ > 0) {
            laps = std::min<Flicks>(laps, (passes_ - 1 - state_.passes) / passes_in_lap);
            state_.passes += static_cast<int>(laps) * passes_in_lap;
        }
        state_.elapsed -= laps * lap;
    }

    const Reel& reel_;
    AnimationState& state_;
    int passes_ = 0;
    bool ping_pong_ = false;
    bool reversed_ = false;
};

Flicks scaled(Flicks time, float speed) {
    const double product = static_cast<double>(time) * static_cast<double>(math::abs(speed));
    if (!(product > 0)) return 0;
    return static_cast<Flicks>(math::round(std::min(product, static_cast<double>(longest))));
}

} // namespace

std::optional<Reel> Reel::find(const Sheet& sheet, std::string_view name) {
    // One that was reloaded comes back from a save unchecked.
    if (sheet.frames.empty()) return std::nullopt;
    if (name.empty()) return Reel(sheet, nullptr, 0, static_cast<int>(sheet.frames.size()));
    if (const auto found = sheet.clips.find(name); found != sheet.clips.end() && !found->second.frames.empty())
        return Reel(sheet, &found->second, 0, static_cast<int>(found->second.frames.size()));
    if (const std::optional<int> frame = sheet.find_frame(name)) return Reel(sheet, nullptr, *frame, 1);
    return std::nullopt;
}

int Reel::sheet_frame(int place) const {
    if (clip_ == nullptr) return first_ + place;
    return std::clamp(clip_->frames[static_cast<std::size_t>(place)], 0, static_cast<int>(sheet_->frames.size()) - 1);
}

const SheetFrame& Reel::frame(int place) const {
    return sheet_->frames[static_cast<std::size_t>(sheet_frame(place))];
}

float Reel::seconds(int place) const {
    if (clip_ == nullptr || clip_->seconds.empty()) return frame(place).seconds;
    return clip_->seconds[std::min(static_cast<std::size_t>(place), clip_->seconds.size() - 1)];
}

void settle(Animation& animation, const Reel& reel) {
    Player(animation, reel).settle();
}

void advance(Animation& animation, const Reel& reel, TimeStep step, FunctionRef<void(int)> enter) {
    if (animation.paused || animation.state.finished) return;
    if (!std::exchange(animation.state.started, true))
        enter(animation.state.frame);
    else if (const Flicks time = scaled(step.flicks(), animation.speed); time > 0)
        Player(animation, reel).advance(time, step, enter);
}

} // namespace weft::detail
