#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace weft::voxel::detail {

/// Sixteen cells at once. Every processor that Weft runs on has this width, so nothing is chosen at run time.
using LightLanes = std::uint8_t __attribute__((vector_size(16)));

[[nodiscard]] inline LightLanes load_lanes(const std::uint8_t* from) {
    LightLanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

inline void store_lanes(std::uint8_t* to, LightLanes lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
}

[[nodiscard]] inline bool any_lane(LightLanes lanes) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
    return (halves[0] | halves[1]) != 0;
}

[[nodiscard]] inline LightLanes brighter(LightLanes a, LightLanes b) {
    return a > b ? a : b;
}

} // namespace weft::voxel::detail
