#include "checks.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr float longest_wait = 1e9F;

template <class Number>
Number held_within(Number value, Number low, Number high, std::string_view name) {
    if (std::isnan(value)) throw Error(concat("a sound's ", name, " is not a number"));
    return std::clamp(value, low, high);
}

} // namespace

float checked_volume(float volume) {
    return held_within(volume, 0.0F, max_volume, "volume");
}

float checked_pitch(float pitch) {
    return held_within(pitch, min_pitch, max_pitch, "pitch");
}

float checked_fade(float seconds) {
    return held_within(seconds, 0.0F, longest_wait, "fade");
}

Bus checked_bus(Bus bus) {
    if (bus > Bus::Interface) throw Error(concat("there is no bus ", static_cast<int>(bus)));
    return bus;
}

SoundOptions checked(SoundOptions options) {
    options.volume = checked_volume(options.volume);
    options.pitch = checked_pitch(options.pitch);
    options.fade_in = checked_fade(options.fade_in);
    options.start = held_within(options.start, 0.0, static_cast<double>(longest_wait), "start");
    options.bus = checked_bus(options.bus);
    if (const auto& falloff = options.falloff; falloff && !(falloff->inner > 0 && falloff->outer >= falloff->inner))
        throw Error(concat("a sound's falloff is from ", falloff->inner, " to ", falloff->outer,
                           ", but inner must be above zero, and outer no less"));
    return options;
}

} // namespace weft::detail
