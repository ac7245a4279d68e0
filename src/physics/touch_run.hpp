#pragma once

#include "bodies.hpp"
#include "contact_kernels.hpp"
#include "exemptions.hpp"
#include "pair_finder.hpp"
#include "pair_records.hpp"

namespace weft::detail::physics {

inline constexpr std::size_t pairs_in_a_run = 256;

/// A touch that the solver works on, by the bodies that it joins. If one cannot move, that is `a`.
struct Link {
    BodyIndex a = ground;
    BodyIndex b = ground;
    std::uint32_t touch = 0; ///< Within its run.
    std::uint32_t anchored = 0;

    friend constexpr bool operator==(const Link&, const Link&) = default;
};

/// The touches of some of the broad phase's pairs: one thread's work at a time.
struct alignas(64) TouchRun {
    /// What a touch needs to become a record.
    struct Origin {
        Pair parts;
        std::uint32_t piece = 0;
        std::uint16_t flags = 0;
        std::uint8_t points = 0; ///< 0 if `piece` is the place of an old record, which is kept as it is.
        bool flipped = false;    ///< The touch's `a` is the second part.
        bool known = false;      ///< It had a record in the last step, whose flags these are.
        bool passing = false;
    };

    std::vector<Touch> touches;
    std::vector<Origin> origins;
    std::vector<Link> links;
    std::vector<Link> bouncy;
    std::vector<BodyIndex> disturbed; ///< Sleepers that must wake, and others that are not at rest after all.
    std::span<const PairRecord> before;
    std::size_t first_record = 0;
    ContactEvents events;
};

/// Finds the touches of up to `pairs_in_a_run` pairs, which are in order, and matches them with `run.before`.
void fill_run(const Step& step, const Layout& layout, const Bodies& bodies, const Exemptions& exemptions,
              std::span<const Pair> pairs, TouchRun& run);

/// The middle of a flat contact, or else its deeper end.
[[nodiscard]] inline Vec2 chief_point(const std::array<Vec2, 2>& points, const std::array<float, 2>& gaps, float slop) {
    if (math::abs(gaps[0] - gaps[1]) > slop) return points[gaps[1] < gaps[0] ? 1 : 0];
    return (points[0] + points[1]) * 0.5F;
}

} // namespace weft::detail::physics
