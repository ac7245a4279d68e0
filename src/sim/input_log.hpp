#pragma once

#include <weft/sim/tick_input.hpp>
#include <weft/sim/time.hpp>

#include <deque>

namespace weft::detail {

/// The input of consecutive ticks. A spell of equal inputs is kept once.
class InputLog {
public:
    /// `tick` follows the last one held.
    void append(Tick tick, const TickInput& input);
    [[nodiscard]] const TickInput& at(Tick tick) const;

    void forget_before(Tick tick);
    void forget_from(Tick tick);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Spell {
        Tick first = 0;
        TickInput input;

        [[nodiscard]] std::size_t bytes() const;
    };

    std::deque<Spell> spells_;
    std::size_t bytes_ = 0;
};

} // namespace weft::detail
