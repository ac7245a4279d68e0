#include "workloads.hpp"

#include <weft/core/random.hpp>

#include <numeric>

namespace bench {

std::vector<std::uint32_t> Scenario::order() const {
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0U);
    if (shuffled) weft::Random::seeded(1).shuffle(indices);
    return indices;
}

std::vector<Position> Scenario::positions() const {
    std::vector<Position> values(count);
    for (std::size_t index = 0; index < count; ++index) values[index] = position_for(index);
    return values;
}

std::vector<Velocity> Scenario::velocities() const {
    std::vector<Velocity> values(count);
    for (std::size_t index = 0; index < count; ++index) values[index] = velocity_for(index);
    return values;
}

} // namespace bench
