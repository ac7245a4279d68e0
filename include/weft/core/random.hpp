#pragma once

#include <weft/core/vec.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace weft {

/// Seeded random numbers that are the same on every platform and in every version. It is plain data, so as a
/// resource or in a component it is saved and rewound with the world. Not for secrets.
///
/// Draw one number per statement: compilers evaluate the arguments of a call in different orders.
struct Random {
    static constexpr const char* type_name = "weft::Random";

    /// Every value is valid.
    std::uint64_t state = 0;

    /// Nearby seeds give unrelated sequences.
    [[nodiscard]] static constexpr Random seeded(std::uint64_t seed) { return {Random{seed}.next()}; }

    /// 64 random bits, by SplitMix64 (Steele, Lea and Flood, 2014). The period is 2^64.
    constexpr std::uint64_t next() {
        std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// From 0 up to but never 1.
    constexpr float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }

    /// From `low` up to but never `high`. Equal bounds give `low`. Throws if they are reversed or not finite.
    float range(float low, float high);
    double range(double low, double high);
    /// From `low` up to but never `high`, each equally likely: a die is `range(1, 7)`. Throws if there is none.
    int range(int low, int high);
    /// From 0 up to but never `count`, each equally likely. Throws if `count` is 0.
    std::uint64_t below(std::uint64_t count);

    /// Never true at 0, and always at 1.
    constexpr bool chance(float probability) { return unit() < probability; }

    /// A vector of length 1, every direction equally likely.
    Vec2 direction();
    Vec3 direction3();
    /// A point within `radius` of the origin, spread evenly over the area.
    Vec2 in_circle(float radius = 1);

    /// One element of an array, vector or span. Throws if it is empty.
    template <class Items>
    decltype(auto) pick(Items&& items) {
        auto&& item = items[static_cast<std::size_t>(below(size_of(items)))];
        if constexpr (std::is_lvalue_reference_v<Items> && std::is_lvalue_reference_v<decltype(items[0])>) {
            return item;
        } else {
            // A reference would dangle.
            return std::remove_cvref_t<decltype(item)>(item);
        }
    }

    /// Puts an array, vector or span in a random order, each equally likely.
    template <class Items>
    void shuffle(Items&& items) {
        using std::swap;
        for (std::size_t left = size_of(items); left > 1; --left) {
            const auto chosen = static_cast<std::size_t>(below(left));
            if (chosen != left - 1) swap(items[chosen], items[left - 1]);
        }
    }

    /// A new generator with a sequence of its own, for an entity or a job. Advances this one by one draw.
    [[nodiscard]] constexpr Random fork() { return seeded(next()); }

    friend constexpr bool operator==(Random, Random) = default;

private:
    template <class Items>
    static constexpr std::size_t size_of(const Items& items) {
        if constexpr (std::is_array_v<Items>) {
            return std::extent_v<Items>;
        } else {
            return items.size();
        }
    }
};

} // namespace weft
