#pragma once

#include <weft/sim/tick_input.hpp>
#include <weft/sim/time.hpp>

namespace weft::detail {

/// This machine's actions that a match has taken, and is holding back for later ticks. A resource of the view, which a
/// match keeps up to date if it is there.
struct DelayedInput {
    static constexpr bool view = true;

    struct Entry {
        Tick due = 0;
        ActionValue value;
    };

    std::vector<Entry> entries; ///< As taken.
};

} // namespace weft::detail
