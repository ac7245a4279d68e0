#pragma once

#include <weft/sim/actions.hpp>
#include <weft/sim/time.hpp>

namespace weft {

/// Plays at random, in spells about as long as a person's, so that it gets somewhere.
struct Monkey {
    std::uint64_t seed = 0;
    std::vector<ActionInfo> actions; ///< What it may do, from `Actions::declared`.
    Vec2 screen{1280, 720};          ///< Where it may point.

    /// It keeps no state, so a run that is loaded or rewound goes on as it would have.
    [[nodiscard]] std::vector<ActionValue> play(Tick tick) const;
};

} // namespace weft
