#include <weft/core/random.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

template <class Real>
Real real_range(Random& random, Real low, Real high) {
    if (!math::is_finite(low) || !math::is_finite(high) || high < low)
        throw Error(concat("Random::range(", low, ", ", high, ") needs finite bounds, the lower one first"));
    const double share = static_cast<double>(random.next() >> 11U) * 0x1p-53;
    // Weighting each bound cannot overflow, as their difference can.
    const auto value = static_cast<Real>(static_cast<double>(low) * (1 - share) + static_cast<double>(high) * share);
    // What rounds up to `high` goes to `low`, which rounding leaves short by as much.
    return value >= low && value < high ? value : low;
}

} // namespace

float Random::range(float low, float high) {
    return real_range(*this, low, high);
}

double Random::range(double low, double high) {
    return real_range(*this, low, high);
}

int Random::range(int low, int high) {
    if (high <= low)
        throw Error(concat("Random::range(", low, ", ", high, ") holds no number, since the top is left out"));
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low);
    return static_cast<int>(low + static_cast<std::int64_t>(below(count)));
}

std::uint64_t Random::below(std::uint64_t count) {
    if (count == 0) throw Error("Random was asked to choose among no items; check for an empty list first");
    while (true) {
        const std::uint64_t bits = next();
        const std::uint64_t choice = bits % count;
        // The last run of `count` values below 2^64 is cut short, and would favour small choices.
        if (bits - choice <= 0 - count) return choice;
    }
}

Vec2 Random::direction() {
    return weft::direction(unit() * math::tau);
}

Vec3 Random::direction3() {
    // Archimedes: slices of a sphere that are equally thick have equal areas.
    const float height = unit() * 2 - 1;
    const Vec2 around = direction() * math::sqrt(1 - height * height);
    return {around.x, height, around.y};
}

Vec2 Random::in_circle(float radius) {
    const float reach = radius * math::sqrt(unit());
    return direction() * reach;
}

} // namespace weft
