#pragma once

#include <weft/ecs/snapshot.hpp>
#include <weft/sim/time.hpp>

#include <vector>

namespace weft::detail {

struct Keyframe {
    Tick tick = 0;
    Snapshot snapshot;
    /// Apart from the keyframe before. What it shares only with others counts twice, so a sum errs on the high side.
    std::size_t bytes = 0;
};

/// Snapshots of one run, by tick, and the memory that they hold between them.
class Keyframes {
public:
    /// Does nothing if there is one for that tick.
    void add(Tick tick, Snapshot snapshot);
    /// Drops the one that seeks near `present` would miss least, and never the first. `end` is the run's last tick.
    void thin(Tick present, Tick end);
    void drop_first() { drop(0); }
    void forget_after(Tick tick);

    [[nodiscard]] const Keyframe& first() const { return frames_.front(); }
    [[nodiscard]] const Keyframe& at_or_before(Tick tick) const { return frames_[count_up_to(tick) - 1]; }
    [[nodiscard]] std::size_t count() const { return frames_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    [[nodiscard]] std::size_t count_up_to(Tick tick) const;
    void drop(std::size_t index);
    void measure(std::size_t index);

    std::vector<Keyframe> frames_;
    std::size_t bytes_ = 0;
};

} // namespace weft::detail
