#pragma once

#include "pair_finder.hpp"
#include "pair_records.hpp"
#include "stages.hpp"

namespace weft::detail::physics {

/// Finds what overlaps each trigger once everything has moved, and what has passed right through one on the way.
class Triggers {
public:
    /// `travels` are those of bodies and characters. The rest follow from `Velocity`.
    void find(const Step& step, const Layout& layout, std::span<const Travel> travels,
              std::span<const PairRecord> before, std::vector<PairRecord>& after, Team& team);

private:
    struct alignas(64) Run {
        std::vector<PairRecord> records;
    };

    void find_fast_parts(const Step& step, const Layout& layout, std::span<const Travel> travels);
    [[nodiscard]] Vec2 inherited_motion(const Step& step, Entity entity, std::span<const Travel> travels);
    [[nodiscard]] std::span<const Bounds> bounds_on_the_way(const Layout& layout);
    [[nodiscard]] std::optional<PairRecord> meet(const Layout& layout, Pair pair,
                                                 std::span<const PairRecord> before) const;

    PairFinder finder_{0.8F};
    /// By part: how far it went, or zero if that was too little to skip anything. Empty if that holds for all.
    std::vector<Vec2> motions_;
    std::vector<Bounds> swept_;
    std::vector<Travel> travels_by_entity_;
    std::vector<Run> runs_;
    Places places_;
};

} // namespace weft::detail::physics
