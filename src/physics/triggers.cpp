#include "triggers.hpp"

#include "region.hpp"
#include "terrain.hpp"

#include <weft/ecs/world.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>

namespace weft::detail::physics {
namespace {

constexpr std::size_t pairs_at_once = 512;

struct Overlap {
    Vec2 point;
    Vec2 normal; ///< From the target to the form.
    float depth = 0;
};

std::optional<Overlap> deepest_overlap(const Form& target, const Form& form) {
    std::optional<Overlap> deepest;
    const auto consider = [&](const Piece& /*piece*/, const Manifold& manifold) {
        const std::size_t point = manifold.deepest();
        if (manifold.count > 0 && -manifold.gaps[point] > (deepest ? deepest->depth : 0))
            deepest = {manifold.points[point], manifold.normal, -manifold.gaps[point]};
    };
    if (target.is_terrain())
        each_convex(form, bounds_of(target), [&](const Form& convex) { overlap_pieces(target, convex, 0, consider); });
    else
        consider({}, collide(target, form, 0));
    return deepest;
}

std::optional<Overlap> overlap_on_the_way(const Form& target, Vec2 target_motion, const Form& form, Vec2 motion) {
    const Form target_start = target.moved(-target_motion);
    const Form start = form.moved(-motion);
    if (const auto overlap = deepest_overlap(target_start, start)) return overlap;
    std::optional<PieceHit> found;
    each_convex(start, bounds_of(target_start).swept(target_motion - motion), [&](const Form& convex) {
        const auto hit = sweep_pieces(target_start, convex, motion - target_motion, 0,
                                      [](const Piece&, const Hit&) { return true; });
        if (hit && (!found || hit->hit.fraction < found->hit.fraction)) found = hit;
    });
    // One that only arrives at the edge has yet to enter.
    if (!found || found->hit.fraction >= 1) return {};
    return Overlap{found->hit.point + target_motion * found->hit.fraction, found->hit.normal};
}

bool was_overlapping(const Part& a, const Part& b, std::span<const PairRecord> before) {
    const std::size_t old = find_key(before, key_of(a, b));
    return old < before.size() && key_of(before[old]) == key_of(a, b) && before[old].a == a.entity &&
           before[old].b == b.entity;
}

/// Whether it can be tried against terrain.
bool can_visit(const Form& form) {
    return !form.is_terrain() || form.kind == FormKind::Region;
}

/// A form that moves less than this cannot pass over anything.
float half_thickness(const Form& form) {
    if (form.kind == FormKind::Polygon) return bulk_of(form).inner;
    return form.is_terrain() ? 0 : math::min(form.half.x, form.half.y) + form.radius;
}

} // namespace

void Triggers::find(const Step& step, const Layout& layout, std::span<const Travel> travels,
                    std::span<const PairRecord> before, std::vector<PairRecord>& after, Team& team) {
    find_fast_parts(step, layout, travels);
    const std::span<const Bounds> bounds = bounds_on_the_way(layout);
    const std::span<const Pair> pairs = finder_.find(layout.parts().size(), team, [&](std::size_t index) {
        const Part& part = layout.parts()[index];
        return Candidate{bounds[index], part.layer, part.mask, part.trigger ? Interest::Seeker : Interest::Target};
    });

    const std::size_t runs = Team::runs_in(pairs.size(), pairs_at_once);
    runs_.resize(std::max(runs_.size(), runs));
    team.each_run(pairs.size(), pairs_at_once, [&](std::size_t first, std::size_t end) {
        std::vector<PairRecord>& records = runs_[first / pairs_at_once].records;
        records.clear();
        std::array<Pair, pairs_at_once> nearby;
        for (const Pair pair : sift(pairs.subspan(first, end - first), bounds, 0, nearby))
            if (const auto record = meet(layout, pair, before)) records.push_back(*record);
    });
    after.clear();
    for (const Run& run : std::span(runs_).first(runs))
        after.insert(after.end(), run.records.begin(), run.records.end());
}

void Triggers::find_fast_parts(const Step& step, const Layout& layout, std::span<const Travel> travels) {
    motions_.clear();
    const float slow = layout.thinnest_mover() * layout.thinnest_mover();
    const auto note = [&](Entity entity, Vec2 motion) {
        const float squared = length_squared(motion);
        if (squared <= slow && motions_.empty()) return;
        motions_.resize(layout.parts().size());
        for (const Part& part : layout.parts_of(entity)) {
            const float safe = half_thickness(part.form);
            const bool fast = squared > safe * safe && squared < max_coordinate * max_coordinate;
            motions_[layout.index_of(part)] = fast ? motion : Vec2{};
        }
    };
    const World& world = step.world;
    const auto note_velocities = [&]<class... Terms>() {
        world.query<const Velocity, Without<OwnMotion>, Without<Paused>, Terms...>().each(
            [&](Entity entity, const Velocity& velocity) { note(entity, velocity.linear * step.dt); });
    };
    note_velocities.operator()<With<Collider>>();
    note_velocities.operator()<With<Compound>, Without<Collider>>();
    for (const Travel& travel : travels) note(travel.entity, travel.motion);

    // A child goes wherever its ancestors take it, and its `WorldTransform` is still where the last tick left it.
    places_.forget();
    world.query<const WorldTransform, With<Transform>, With<Parent>, Without<OwnMotion>>().each(
        [&](Entity entity, const WorldTransform& last) {
            if (layout.parts_of(entity).empty()) return;
            const Transform now = places_.of(world, entity).transform;
            note(entity, now.teleports == last.teleports ? now.position - last.position : Vec2{});
        });
    // One that is new has none yet.
    travels_by_entity_.clear();
    world.query<With<Transform>, With<Parent>, Without<WorldTransform>, Without<OwnMotion>>().each([&](Entity entity) {
        if (!layout.parts_of(entity).empty()) note(entity, inherited_motion(step, entity, travels));
    });
}

/// The sum of its own motion and its ancestors', leaving out how they turn.
Vec2 Triggers::inherited_motion(const Step& step, Entity entity, std::span<const Travel> travels) {
    const World& world = step.world;
    Vec2 motion;
    for (; entity && !world.has<OwnMotion>(entity); entity = world.parent(entity)) {
        const auto* velocity = world.try_get<Velocity>(entity);
        if (velocity == nullptr || !world.has<Transform>(entity) || world.has<Paused>(entity) ||
            world.has<Disabled>(entity))
            continue;
        const Transform frame = places_.of(world, world.parent(entity)).transform;
        motion += rotate(velocity->linear * step.dt * frame.scale, frame.rotation);
    }
    if (!entity) return motion;
    if (travels_by_entity_.empty()) {
        travels_by_entity_.assign(travels.begin(), travels.end());
        std::ranges::sort(travels_by_entity_, {}, &Travel::entity);
    }
    const auto found = std::ranges::equal_range(travels_by_entity_, entity, {}, &Travel::entity);
    return found.empty() ? motion : motion + found[0].motion;
}

std::span<const Bounds> Triggers::bounds_on_the_way(const Layout& layout) {
    if (motions_.empty()) return layout.bounds();
    swept_.resize(motions_.size());
    for (std::size_t part = 0; part < swept_.size(); ++part)
        swept_[part] = layout.bounds()[part].swept(-motions_[part]);
    return swept_;
}

std::optional<PairRecord> Triggers::meet(const Layout& layout, Pair pair, std::span<const PairRecord> before) const {
    const Part& a = layout.parts()[pair.first];
    const Part& b = layout.parts()[pair.second];
    if (a.owner == b.owner || (!can_visit(a.form) && !can_visit(b.form))) return {};
    const bool flipped = b.form.is_terrain() && can_visit(a.form);
    const PartIndex target = flipped ? pair.second : pair.first;
    const PartIndex other = flipped ? pair.first : pair.second;

    const Form& target_form = layout.parts()[target].form;
    const Form& form = layout.parts()[other].form;

    // A new overlap is told as it was where they met, and one from the last step may only be leaving.
    std::optional<Overlap> overlap;
    if (!motions_.empty() && motions_[target] != motions_[other] && !was_overlapping(a, b, before))
        overlap = overlap_on_the_way(target_form, motions_[target], form, motions_[other]);
    if (!overlap) overlap = deepest_overlap(target_form, form);
    if (!overlap) return {};
    PairRecord record = record_for(a, b, PairRecord::touching);
    record.point = overlap->point;
    record.normal = flipped ? -overlap->normal : overlap->normal;
    record.depth = overlap->depth;
    return record;
}

} // namespace weft::detail::physics
