#include "playhead.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft::detail {

Playhead::Playhead(std::shared_ptr<const Sound> sound, LoopPoints loop, double seconds, bool looping)
    : sound_(std::move(sound)), loop_(loop) {
    constexpr double beyond_any_sound = 1e18;
    frame_ = static_cast<std::uint64_t>(std::min(std::round(seconds * format().rate), beyond_any_sound));
    if (looping && frame_ >= loop_.end) frame_ = loop_.start + (frame_ - loop_.start) % (loop_.end - loop_.start);
    frame_ = std::min(frame_, format().frames);
    if (sound_->encoded.empty()) return;

    decoder_ = open();
    if (!decoder_ || frame_ == 0) return;
    on_the_frame_ = decoder_->exact();
    if (decoder_->seek(frame_)) return;
    decoder_ = open();
    if (decoder_) decoder_->skip(frame_);
}

std::optional<SoundDecoder> Playhead::open() const {
    Result<SoundDecoder> decoder = SoundDecoder::open(sound_->encoded, sound_->name);
    if (!decoder) return {};
    return *std::move(decoder);
}

std::size_t Playhead::read(std::span<float> samples, bool looping) {
    const std::size_t channels = format().channels;
    const std::size_t wanted = samples.size() / channels;
    std::size_t done = 0;
    bool just_returned = false;
    while (done < wanted) {
        const std::uint64_t end = looping && frame_ <= loop_.end ? loop_.end : format().frames;
        const std::size_t count = std::min<std::uint64_t>(wanted - done, end - frame_);
        const std::span<float> part = samples.subspan(done * channels, count * channels);
        const std::size_t got = count == 0 ? 0 : read_straight(part);
        frame_ += got;
        done += got;
        if (got > 0) {
            if (looping && decoder_ && !in_kept_loop_) prepare_return(part.first(got * channels));
            just_returned = false;
        } else {
            // A damaged stream may have nothing to give even at the loop's start.
            if (!looping || std::exchange(just_returned, true)) break;
            return_to_loop_start();
        }
    }
    return done;
}

std::size_t Playhead::read_straight(std::span<float> samples) {
    const std::size_t channels = format().channels;
    // The decoder has waited at the loop's end.
    if (frame_ >= loop_.end) in_kept_loop_ = false;
    if (decoder_ && !in_kept_loop_) return decoder_->read(samples);

    const std::span<const float> rest =
        in_kept_loop_
            ? std::span(kept_loop_).subspan((frame_ - loop_.start) * channels)
            : std::span(sound_->samples).subspan(std::min<std::size_t>(frame_ * channels, sound_->samples.size()));
    const std::size_t count = std::min(samples.size(), rest.size());
    std::copy_n(rest.begin(), count, samples.begin());
    return count / channels;
}

void Playhead::prepare_return(std::span<const float> just_read) {
    const std::size_t channels = format().channels;
    const std::uint64_t count = just_read.size() / channels;
    const std::uint64_t length = loop_.end - loop_.start;
    if (frame_ > loop_.end) return;

    if (on_the_frame_ && static_cast<double>(length) <= longest_unstreamed_seconds * format().rate) {
        const std::uint64_t next = loop_.start + kept_loop_.size() / channels;
        if (next < frame_ - count || next >= frame_) return;
        kept_loop_.reserve(length * channels);
        const std::span<const float> fresh = just_read.last((frame_ - next) * channels);
        kept_loop_.insert(kept_loop_.end(), fresh.begin(), fresh.end());
    } else if (!decoder_->exact()) {
        if (!understudy_) understudy_ = open();
        if (!understudy_) return;
        // In step, so that both arrive together.
        const double share = static_cast<double>(count) / static_cast<double>(loop_.end - frame_ + count);
        const auto to_go = static_cast<double>(loop_.start - understudy_frame_);
        understudy_frame_ += understudy_->skip(static_cast<std::uint64_t>(to_go * share));
    }
}

void Playhead::return_to_loop_start() {
    const bool at_loop_end = frame_ == loop_.end;
    frame_ = loop_.start;
    if (!decoder_) return;
    in_kept_loop_ = at_loop_end && kept_loop_.size() == (loop_.end - loop_.start) * format().channels;
    if (in_kept_loop_ || (decoder_->exact() && decoder_->seek(frame_))) return;

    decoder_ = understudy_ ? std::exchange(understudy_, std::nullopt) : open();
    if (decoder_) decoder_->skip(frame_ - understudy_frame_);
    understudy_frame_ = 0;
    on_the_frame_ = true;
}

} // namespace weft::detail
