#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace weft {

/// A `go_on` for `Journal::seek` and `FieldHistory::update` that says yes for a while.
class TimeSlice {
public:
    explicit TimeSlice(std::chrono::nanoseconds length) : length_(length) {}

    /// The time counts from the first call. It is at least what passed before that, so that in a large world the
    /// copying which opens a slice does not crowd out the work.
    bool operator()() const {
        const Stopwatch::time_point now = Stopwatch::now();
        if (!end_) end_ = now + (std::max<Stopwatch::duration>)(length_, now - made_);
        return now < *end_;
    }

private:
    using Stopwatch = std::chrono::steady_clock;

    std::chrono::nanoseconds length_;
    Stopwatch::time_point made_ = Stopwatch::now();
    mutable std::optional<Stopwatch::time_point> end_;
};

} // namespace weft
