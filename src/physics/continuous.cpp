#include "continuous.hpp"

#include "swing.hpp"
#include "terrain.hpp"

namespace weft::detail::physics {
namespace {

constexpr std::size_t bodies_swept_at_once = 512;
constexpr std::size_t sweeps_at_once = 32;

bool is_finite_twist(const Twist& twist) {
    return math::is_finite(length_squared(twist.linear) + twist.angular);
}

Swing swing_of(PartIndex part, const Layout& layout, const Bodies& bodies) {
    const BodyIndex body = bodies.of_part[part];
    return {layout.parts()[part].form, bodies.motions.inertias[body].center, bodies.motions.shifts[body]};
}

/// Whether a hit on a one-way surface is a landing from above, by something that is not already part of the way
/// through.
bool lands(const Part& target, const Form& mover, const Piece& piece, const Hit& hit, float margin) {
    if (dot(hit.normal, target.up) < one_way_cosine) return false;
    bool inside = false;
    overlap_pieces(target.form, mover, 0, [&](const Piece& other, const Manifold& manifold) {
        // Only a chain's pieces are its faces.
        inside = inside || (other.cell == piece.cell && (target.form.is_filled_terrain() || other.id == piece.id) &&
                            manifold.gaps[manifold.deepest()] < -margin);
    });
    return !inside;
}

} // namespace

void Continuous::stop_fast_bodies(const Step& step, const Layout& layout, Bodies& bodies, const Exemptions& exemptions,
                                  const Bats& bats, Team& team) {
    const std::size_t runs = Team::runs_in(bodies.size(), bodies_swept_at_once);
    runs_.resize(std::max(runs_.size(), runs));
    team.each_run(bodies.size(), bodies_swept_at_once, [&](std::size_t first, std::size_t end) {
        Run& run = runs_[first / bodies_swept_at_once];
        run.fast.clear();
        run.broken.clear();
        const float top_speed = step.tolerances.max_speed;
        const float top_spin = max_turn / step.dt;
        for (auto index = static_cast<BodyIndex>(first); index < end; ++index) {
            if (bodies.statuses[index] != Status::Awake) continue;
            Twist& shift = bodies.motions.shifts[index];
            Twist& velocity = bodies.motions.velocities[index];
            if (!(length_squared(velocity.linear) <= top_speed * top_speed &&
                  math::abs(velocity.angular) <= top_spin)) {
                if (!is_finite_twist(shift) || !is_finite_twist(velocity)) {
                    shift = velocity = {};
                    run.broken.push_back(index);
                }
                velocity = {clamp_length(velocity.linear, top_speed),
                            math::clamp(velocity.angular, -top_spin, top_spin)};
                shift = {clamp_length(shift.linear, top_speed * step.dt),
                         math::clamp(shift.angular, -4 * max_turn, 4 * max_turn)};
            }
            const RigidBody& body = bodies.all[index];
            const float leeway = body.inner / 2 - math::abs(shift.angular) * body.outer;
            if (leeway < 0 || length_squared(shift.linear) > leeway * leeway ||
                bats.may_strike(index, shift.linear, leeway, layout, bodies))
                run.fast.push_back(index);
        }
    });
    for (const Run& run : std::span(runs_).first(runs))
        for (const BodyIndex index : run.broken)
            step.faults.report(bodies.all[index].entity, "the forces on it overflow; check masses and joints near it");

    // Bullets go last, since they look at where the others end up.
    for (const bool bullets : {false, true}) {
        fast_.clear();
        for (const Run& run : std::span(runs_).first(runs))
            for (const BodyIndex index : run.fast)
                if (bodies.all[index].settings->bullet == bullets) fast_.push_back(index);
        if (fast_.empty()) continue;
        file_parts(walls_, false, layout, bodies);
        if (bullets) file_parts(dynamic_, true, layout, bodies);
        stopped_shifts_.resize(fast_.size());
        team.each_run(fast_.size(), sweeps_at_once, [&](std::size_t first, std::size_t end) {
            for (std::size_t each = first; each < end; ++each)
                stopped_shifts_[each] = shift_until_hit(fast_[each], step, layout, bodies, exemptions);
        });
        for (std::size_t each = 0; each < fast_.size(); ++each)
            bodies.motions.shifts[fast_[each]] = stopped_shifts_[each];
    }
}

void Continuous::file_parts(SpatialHash& hash, bool of_dynamic_bodies, const Layout& layout, const Bodies& bodies) {
    proxies_.clear();
    for (PartIndex index = 0; index < layout.parts().size(); ++index) {
        const BodyIndex body = bodies.of_part[index];
        if ((bodies.statuses[body] >= Status::Asleep) != of_dynamic_bodies) continue;
        const Part& part = layout.parts()[index];
        if (part.trigger) continue;
        proxies_.push_back(
            {swing_of(index, layout, bodies).covered(layout.bounds()[index]), part.layer, part.mask, index});
    }
    hash.build(proxies_);
}

Twist Continuous::shift_until_hit(BodyIndex index, const Step& step, const Layout& layout, const Bodies& bodies,
                                  const Exemptions& exemptions) const {
    const RigidBody& body = bodies.all[index];
    const Twist whole = bodies.motions.shifts[index];
    std::pair<float, PartIndex> earliest{1, 0};
    Twist stopped = whole;
    bodies.each_part(index, layout, [&](const Part& own) {
        if (own.trigger) return;
        const auto try_target = [&](PartIndex target_index) {
            const Part& target = layout.parts()[target_index];
            if (!exemptions.allow(own, target)) return;
            // Seen from the target, so that a platform does not hit what it carries.
            const Swing swing = swing_of(target_index, layout, bodies);
            const Vec2 start = body.state.center;
            const Path path{start, swing.seen(start, whole.linear), whole.angular - swing.angle()};
            const auto found = impact_with_pieces(
                target.form, own.form, path, step.tolerances.slop, [&](const Piece& piece, const Hit& hit) {
                    if (own.one_way && -dot(hit.normal, own.up) < one_way_cosine) return false;
                    return !(target.one_way || piece.one_way) ||
                           lands(target, own.form, piece, hit, step.tolerances.margin);
                });
            if (!found || std::pair(found->hit.fraction, target_index) >= earliest) return;
            earliest = {found->hit.fraction, target_index};
            // It goes on with a target that comes at it, but is not dragged along by one that passes.
            const float fraction = earliest.first;
            const Vec2 normal = turned(found->hit.normal, swing.turn());
            const Vec2 carried = path.motion * fraction + swing.motion_from(start + path.motion * fraction);
            const Vec2 free = whole.linear * fraction;
            stopped = {free + normal * math::max(dot(carried - free, normal), 0.0F),
                       path.angle * fraction + swing.angle()};
        };
        const float turning = math::min(math::abs(whole.angular), 2.0F) * body.outer;
        const Proxy wanted{layout.bounds()[layout.index_of(own)].grown(turning + step.tolerances.slop), own.layer,
                           own.mask};
        walls_.search_along(wanted, whole.linear, try_target);
        if (body.settings->bullet) dynamic_.search_along(wanted, whole.linear, try_target);
    });
    return stopped;
}

} // namespace weft::detail::physics
