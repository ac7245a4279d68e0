#pragma once

#include <weft/ecs/detail/system_spans.hpp>

#include <deque>
#include <optional>
#include <span>
#include <string>

namespace weft::detail {

/// What a frame's time goes on.
enum class FramePart : std::uint8_t {
    Controls, ///< Device events, and `Controls` systems.
    Ticks,    ///< Each tick is a part of its own.
    Frame,    ///< `Frame` and `Draw` systems, and the game's GUI.
    Tools,
    Drawing, ///< Turning the canvas into GL calls.
    Waiting, ///< For the GPU and the display.
};
inline constexpr std::size_t frame_part_count = 6;

/// What a frame's picture took.
struct PictureCounts {
    std::size_t canvas_calls = 0;
    std::optional<std::size_t> draw_calls; ///< These two need a window.
    std::optional<std::size_t> quads;
};

struct ProfiledFrame {
    using Moment = std::chrono::steady_clock::time_point;

    struct Part {
        FramePart kind = FramePart::Controls;
        Moment start;
        Moment end;
    };

    std::uint64_t number = 0;
    std::thread::id thread;
    std::vector<Part> parts; ///< End to end, and never empty.
    std::vector<SystemSpan> systems;
    PictureCounts picture;

    [[nodiscard]] double seconds_in(FramePart kind) const;
};

/// One system over some frames. A run includes its commands.
struct SystemCost {
    std::string_view name;
    Phase phase = Phase::Update;
    std::uint64_t runs = 0;
    double seconds = 0; ///< In all.
    double worst = 0;   ///< Of one run.

    [[nodiscard]] double mean() const { return seconds / static_cast<double>(runs); }
};

/// When each part of the latest frames, and each system in them, began and ended. The schedule that ran them must
/// outlive it.
class Profile {
public:
    static constexpr std::size_t max_frames = 600;

    /// Begins a frame with its `Controls`. Give the result to a `SystemWatch`, until `end_frame`.
    [[nodiscard]] std::vector<SystemSpan>& begin_frame(std::uint64_t number);
    /// Ends the part before. Does nothing between frames, and nor does `end_frame`.
    void enter(FramePart part);
    void end_frame(const PictureCounts& picture);

    /// While it is frozen, frames that end are not kept.
    void freeze(bool frozen) { frozen_ = frozen; }
    [[nodiscard]] bool frozen() const { return frozen_; }

    /// Oldest first.
    [[nodiscard]] const std::deque<ProfiledFrame>& frames() const { return frames_; }
    /// Of the systems that ran in `count` frames from `first`, in no particular order. Namesakes in a phase count as
    /// one.
    [[nodiscard]] std::vector<SystemCost> costs(std::size_t first = 0, std::size_t count = max_frames) const;

    /// The frames as JSON in the Trace Event Format, which Perfetto and Chrome open.
    [[nodiscard]] std::string chrome_trace(std::string_view program) const;

private:
    std::deque<ProfiledFrame> frames_;
    ProfiledFrame open_;
    bool frozen_ = false;
};

} // namespace weft::detail
