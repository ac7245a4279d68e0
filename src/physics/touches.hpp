#pragma once

#include "bodies.hpp"
#include "contact_kernels.hpp"
#include "exemptions.hpp"
#include "pair_finder.hpp"
#include "pair_records.hpp"

namespace weft::detail::physics {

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

/// The narrow phase: finds where solid colliders meet, and carries their impulses from step to step.
class Touches {
public:
    void find_pairs(const Step& step, const Layout& layout, const Bodies& bodies, Team& team);
    /// Call it again if any body wakes.
    void find(const Step& step, const Layout& layout, const Bodies& bodies, const Exemptions& exemptions,
              std::span<const PairRecord> before, Team& team);
    /// Makes the records, once the solver has filled in the impulses, and sends the events.
    void record(const Step& step, const Layout& layout, std::vector<PairRecord>& after, Team& team);

    [[nodiscard]] std::span<TouchRun> runs() { return std::span(runs_).first(runs_used_); }

private:
    PairFinder finder_{0.1F};
    std::span<const Pair> pairs_;
    std::vector<TouchRun> runs_;
    std::size_t runs_used_ = 0;
};

} // namespace weft::detail::physics
