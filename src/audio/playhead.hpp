#pragma once

#include "sound.hpp"

namespace weft::detail {

/// Reads a sound from some point on, and round its loop with not a sample lost or gained.
class Playhead {
public:
    /// `loop` must fit the sound. With `looping`, a start past its end is counted on round it.
    Playhead(std::shared_ptr<const Sound> sound, LoopPoints loop, double seconds, bool looping);

    [[nodiscard]] const SoundFormat& format() const { return sound_->format; }

    /// Fills `samples` with whole frames, and returns how many: fewer only at the end.
    std::size_t read(std::span<float> samples, bool looping);

private:
    [[nodiscard]] std::optional<SoundDecoder> open() const;
    std::size_t read_straight(std::span<float> samples);
    void prepare_return(std::span<const float> just_read);
    void return_to_loop_start();

    std::shared_ptr<const Sound> sound_;
    LoopPoints loop_;
    std::uint64_t frame_ = 0;

    // For a stream. A seek in Ogg or MP3 may miss by a block, so a loop never makes one: a short loop is kept as it
    // goes by, and for a long one a second decoder reads its way to the loop's start, a little at a time.
    std::optional<SoundDecoder> decoder_;
    bool on_the_frame_ = true;
    std::vector<float> kept_loop_;
    bool in_kept_loop_ = false;
    std::optional<SoundDecoder> understudy_;
    std::uint64_t understudy_frame_ = 0;
};

} // namespace weft::detail
