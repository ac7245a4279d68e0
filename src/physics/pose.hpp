#pragma once

#include <weft/core/vec.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace weft::detail::physics {

/// Turns `v` by the angle whose cosine and sine are `turn`.
[[nodiscard]] constexpr Vec2 turned(Vec2 v, Vec2 turn) {
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

[[nodiscard]] constexpr Vec2 turned_back(Vec2 v, Vec2 turn) {
    return {turn.x * v.x + turn.y * v.y, turn.x * v.y - turn.y * v.x};
}

[[nodiscard]] inline Vec2 turn_of(float angle) {
    return angle == 0 ? Vec2{1, 0} : direction(angle);
}

[[nodiscard]] constexpr bool is_finite(Vec2 v) {
    return math::is_finite(v.x) && math::is_finite(v.y);
}

struct Pose {
    Vec2 position;
    Vec2 turn{1, 0};

    [[nodiscard]] constexpr Vec2 to_world(Vec2 local) const { return position + turned(local, turn); }
    [[nodiscard]] constexpr Vec2 to_local(Vec2 world) const { return turned_back(world - position, turn); }
    [[nodiscard]] constexpr Pose to_world(const Pose& local) const {
        return {to_world(local.position), turned(local.turn, turn)};
    }
    [[nodiscard]] constexpr Pose to_local(const Pose& world) const {
        return {to_local(world.position), turned_back(world.turn, turn)};
    }
};

/// An upright rectangle that holds its edges.
struct Bounds {
    Vec2 low;
    Vec2 high;

    [[nodiscard]] static constexpr Bounds around(Vec2 center, Vec2 half = {}) { return {center - half, center + half}; }

    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return all_in_order(__builtin_shufflevector(sides(), other.sides(), 0, 1, 4, 5),
                            __builtin_shufflevector(other.sides(), sides(), 2, 3, 6, 7));
    }
    [[nodiscard]] bool encloses(const Bounds& inner) const {
        return all_in_order(__builtin_shufflevector(sides(), inner.sides(), 0, 1, 6, 7),
                            __builtin_shufflevector(inner.sides(), sides(), 0, 1, 6, 7));
    }
    [[nodiscard]] Bounds grown(float margin) const {
        return std::bit_cast<Bounds>(sides() + Sides{-margin, -margin, margin, margin});
    }
    [[nodiscard]] constexpr Bounds joined(const Bounds& other) const {
        return {{math::min(low.x, other.low.x), math::min(low.y, other.low.y)},
                {math::max(high.x, other.high.x), math::max(high.y, other.high.y)}};
    }
    /// All that it covers on its way.
    [[nodiscard]] constexpr Bounds swept(Vec2 motion) const { return joined({low + motion, high + motion}); }

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;

private:
    using Sides = float __attribute__((vector_size(16)));

    [[nodiscard]] Sides sides() const { return std::bit_cast<Sides>(*this); }

    /// All four at once, since which of them fails cannot be foreseen.
    [[nodiscard]] static bool all_in_order(Sides lower, Sides higher) {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lower <= higher);
        return (halves[0] & halves[1]) == ~std::uint64_t{0};
    }
};

} // namespace weft::detail::physics
