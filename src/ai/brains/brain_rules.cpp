#include "brain_rules.hpp"

#include <weft/core/text.hpp>
#include <weft/scene/timer.hpp>

namespace weft {
namespace detail {

std::string fault_of_brain_name(std::string_view name) {
    constexpr std::size_t longest = 100;
    if (name.empty()) return "it needs a name";
    if (name.size() > longest) return concat("its name is longer than ", longest, " bytes");
    if (std::ranges::any_of(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }))
        return "its name holds a control character";
    // A `BrainName` is tidied as a path is, and a node's joins its ancestors' with these.
    if (name.find_first_of("/\\#") != std::string_view::npos || name == "." || name == "..")
        return concat("'", name, "' cannot be a name: it may not hold a slash or '#', or be '.' or '..'");
    return {};
}

std::string fault_of_seconds(float seconds) {
    if (seconds >= 0 && seconds <= std::numeric_limits<float>::max()) return {};
    return concat("a time must be 0 seconds or more, and finite, not ", seconds);
}

Tick whole_ticks(float seconds, int rate) {
    const TimeStep step(Time{.rate = std::clamp(rate, 1, max_tick_rate)});
    return static_cast<Tick>((step.measure(seconds) + step.flicks() - 1) / step.flicks());
}

} // namespace detail

bool Elapsed::passed(float length) const {
    return ticks >= detail::whole_ticks(length, rate);
}

bool Elapsed::reached(float length) const {
    return ticks == detail::whole_ticks(length, rate);
}

} // namespace weft
