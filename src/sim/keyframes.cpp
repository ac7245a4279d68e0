#include "keyframes.hpp"

#include <algorithm>
#include <limits>

namespace weft::detail {

std::size_t Keyframes::count_up_to(Tick tick) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(frames_, tick, {}, &Keyframe::tick) - frames_.begin());
}

void Keyframes::add(Tick tick, Snapshot snapshot) {
    const std::size_t index = count_up_to(tick);
    if (index > 0 && frames_[index - 1].tick == tick) return;
    frames_.insert(frames_.begin() + static_cast<std::ptrdiff_t>(index), {tick, std::move(snapshot)});
    measure(index);
    measure(index + 1);
}

void Keyframes::thin(Tick present, Tick end) {
    // Keeping each gap in proportion to its distance from the present spaces the keyframes geometrically.
    std::size_t least_missed = 1;
    double least_loss = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index < frames_.size(); ++index) {
        const Tick tick = frames_[index].tick;
        const Tick gap = (index + 1 < frames_.size() ? frames_[index + 1].tick : end + 1) - frames_[index - 1].tick;
        const Tick distance = std::max(tick, present) - std::min(tick, present);
        const double loss = static_cast<double>(gap) / static_cast<double>(distance + 1);
        if (loss >= least_loss) continue;
        least_loss = loss;
        least_missed = index;
    }
    drop(least_missed);
}

void Keyframes::forget_after(Tick tick) {
    while (!frames_.empty() && frames_.back().tick > tick) drop(frames_.size() - 1);
}

void Keyframes::drop(std::size_t index) {
    bytes_ -= frames_[index].bytes;
    frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(index));
    measure(index);
}

void Keyframes::measure(std::size_t index) {
    if (index >= frames_.size()) return;
    Keyframe& frame = frames_[index];
    bytes_ -= frame.bytes;
    frame.bytes =
        sizeof(Keyframe) + frame.snapshot.bytes_apart_from(index > 0 ? frames_[index - 1].snapshot : Snapshot());
    bytes_ += frame.bytes;
}

} // namespace weft::detail
