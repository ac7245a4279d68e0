#include "touches.hpp"

namespace weft::detail::physics {
namespace {

using Records = std::span<const PairRecord>;

/// The flags that follow from the two colliders alone.
unsigned flags_for(const Part& a, const Part& b) {
    return (a.events && b.events ? 0U : PairRecord::silent) |
           (a.of_character || b.of_character ? PairRecord::relayed : 0U);
}

PairRecord record_of(const Touch& touch, const TouchRun::Origin& origin, const Layout& layout, float slop) {
    const float gap = math::min(touch.gaps[0], touch.gaps[1]);
    // It takes a wider gap to end a contact than to begin one, so that one which trembles is not told again and again.
    const float reach = (origin.flags & PairRecord::touching) != 0 ? 2 * slop : slop;
    std::uint16_t flags = origin.passing ? PairRecord::passing : 0;
    if (flags == 0 && (gap <= reach || touch.impulse > 0)) flags = PairRecord::touching;

    const Part& a = layout.parts()[origin.parts.first];
    const Part& b = layout.parts()[origin.parts.second];
    PairRecord record = record_for(a, b, static_cast<std::uint16_t>(flags | flags_for(a, b)));
    record.piece = origin.piece;
    record.point = origin.points == 2 ? chief_point(touch.points, touch.gaps, slop) : touch.points[1];
    record.normal = origin.flipped ? -touch.normal : touch.normal;
    record.depth = -gap;
    record.impulse = touch.impulse;
    record.first_push = touch.pushes[0];
    record.second_push = touch.pushes[1];
    record.grip = touch.grip;
    record.points = origin.points;
    return record;
}

} // namespace

void Touches::find_pairs(const Step& step, const Layout& layout, const Bodies& bodies, Team& team) {
    const float margin = step.tolerances.margin;
    pairs_ = finder_.find(layout.parts().size(), team, [&](std::size_t index) {
        const Part& part = layout.parts()[index];
        const Interest solid = is_dynamic(bodies.statuses[bodies.of_part[index]]) ? Interest::Seeker : Interest::Target;
        return Candidate{layout.bounds()[index].grown(margin / 2), part.layer, part.mask,
                         part.trigger ? Interest::None : solid};
    });
}

void Touches::find(const Step& step, const Layout& layout, const Bodies& bodies, const Exemptions& exemptions,
                   Records before, Team& team) {
    runs_used_ = std::max<std::size_t>(Team::runs_in(pairs_.size(), pairs_in_a_run), 1);
    runs_.resize(std::max(runs_.size(), runs_used_));
    const std::span<const Part> parts = layout.parts();
    const auto first_record = [&](std::size_t run) {
        if (run == 0 || run == runs_used_) return run == 0 ? 0 : before.size();
        const Pair pair = pairs_[run * pairs_in_a_run];
        return find_key(before, key_of(parts[pair.first], parts[pair.second]));
    };
    team.each(runs_used_, [&](std::size_t index) {
        TouchRun& run = runs_[index];
        const std::size_t first = first_record(index);
        run.before = before.subspan(first, std::max(first, first_record(index + 1)) - first);
        const std::span<const Pair> rest = pairs_.subspan(index * pairs_in_a_run);
        fill_run(step, layout, bodies, exemptions, rest.first(std::min(pairs_in_a_run, rest.size())), run);
    });
}

void Touches::record(const Step& step, const Layout& layout, std::vector<PairRecord>& after, Team& team) {
    std::size_t count = 0;
    for (TouchRun& run : runs()) run.first_record = std::exchange(count, count + run.touches.size());
    after.resize(count);
    team.each(runs_used_, [&](std::size_t index) {
        TouchRun& run = runs_[index];
        const std::span<PairRecord> records = std::span(after).subspan(run.first_record, run.touches.size());
        const float slop = step.tolerances.slop;
        bool steady = records.size() == run.before.size();
        for (std::size_t touch = 0; touch < records.size(); ++touch) {
            const TouchRun::Origin& origin = run.origins[touch];
            if (origin.points == 0) {
                const PairRecord& old = run.before[origin.piece];
                records[touch] = old;
                records[touch].flags = static_cast<std::uint16_t>(
                    (old.flags & (PairRecord::touching | PairRecord::passing)) |
                    flags_for(layout.parts()[origin.parts.first], layout.parts()[origin.parts.second]));
                steady = steady && old.flags == records[touch].flags;
                continue;
            }
            records[touch] = record_of(run.touches[touch], origin, layout, slop);
            steady = steady && origin.known && origin.flags == records[touch].flags;
        }
        if (steady)
            run.events.clear();
        else
            run.events.find(run.before, records, false);
    });
    for (const TouchRun& run : runs()) run.events.send(step.world);
}

} // namespace weft::detail::physics
