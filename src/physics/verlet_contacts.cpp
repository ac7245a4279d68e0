#include "verlet_contacts.hpp"

#include "terrain.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {
namespace {

/// In metres, how far a bead looks for colliders.
constexpr float bead_reach = 0.25F;

// In radii.
/// Surfaces nearer than this are remembered. A bead may always go this far unchecked, which leaves its centre outside.
constexpr float near_gap = 0.5F;
/// A bead is swept a little smaller than it is, so that it does not catch on what it slides along.
constexpr float swept_size = 0.75F;
/// What rises less than this from a nearer surface is the same surface going on, as at a seam between two boxes.
constexpr float seam_height = 0.1F;

/// A one-way surface stops what is within 60 degrees of straight above it.
bool is_from_above(const Part& part, Vec2 normal) {
    return dot(normal, part.up) > 0.5F;
}

} // namespace

void VerletContacts::begin(const Step& step, const Layout& layout, Entity entity, const Verlet& verlet, float pass) {
    step_ = &step;
    layout_ = &layout;
    entity_ = entity;
    mask_ = layout.parts().empty() ? Layers::None : verlet.mask;
    radius_ = math::max(verlet.radius, 2 * step.tolerances.slop);
    friction_ = verlet.friction;
    pass_ = pass;
    surroundings_.assign(mask_ == Layers::None ? 0 : verlet.particles.size(), {});
}

bool VerletContacts::stops(const Part& part) const {
    return !part.trigger && part.owner != entity_ && part.entity != entity_;
}

VerletContacts::Obstacle VerletContacts::obstacle(const Part& part, Vec2 point, float time) const {
    const World& world = step_->world;
    const auto* velocity = world.try_get<Velocity>(part.owner);
    if (velocity == nullptr || world.has<Paused>(part.owner)) return {part.form};
    const auto* state = world.try_get<BodyState>(part.owner);
    const auto* transform = world.try_get<Transform>(part.owner);
    Vec2 center = part.form.pose.position;
    if (state != nullptr)
        center = state->center;
    else if (transform != nullptr && !world.has<Parent>(part.owner))
        center = transform->position;

    const Vec2 surface = velocity->linear + perpendicular(point - center) * velocity->angular;
    const float fastest = step_->tolerances.max_speed;
    if (surface == Vec2{} || !(length_squared(surface) <= fastest * fastest)) return {part.form};
    // The layout has it where the step ends.
    const Path back{center, velocity->linear * -step_->dt, velocity->angular * -step_->dt};
    return {back.at(part.form, 1 - time / step_->dt), surface};
}

void VerletContacts::look(Surroundings& seen, const Bead& bead, Vec2 shift, float time) {
    const Vec2 point = bead.start + shift;
    const Form disc{.pose = {point}, .radius = radius_};
    const float left = step_->dt - time;
    const float farthest = bead_reach * step_->tolerances.metre + radius_;
    const float speed = length(bead.velocity);
    seen = {.shift = shift, .time = time, .clearance = farthest};
    candidates_.clear();
    layout_->search(bounds_of(disc).grown(farthest), mask_, [&](PartIndex index) {
        const Part& part = layout_->parts()[index];
        if (!stops(part)) return;
        const Obstacle other = obstacle(part, point, time);
        const float drift = length(other.velocity);
        seen.drift = math::max(seen.drift, drift);
        // Terrain costs as much as the margin is wide.
        const float margin = part.form.is_terrain() ? math::min(farthest, (speed + drift) * left + radius_) : farthest;
        seen.clearance = math::min(seen.clearance, margin);
        collide_pieces(other.form, disc, margin, [&](const Piece& piece, const Manifold& manifold) {
            if (manifold.count == 0) return;
            const float gap = manifold.gaps[manifold.deepest()];
            seen.clearance = math::min(seen.clearance, gap);
            if (gap > near_gap * radius_) return;
            if ((part.one_way || piece.one_way) && (gap < -near_gap * radius_ || !is_from_above(part, manifold.normal)))
                return;
            const Surface surface{manifold.normal, other.velocity, dot(manifold.normal, shift) - gap,
                                  math::max(0.0F, -gap), math::sqrt(friction_ * part.friction)};
            candidates_.push_back({surface, gap, index, piece.id});
        });
    });
    seen.clearance = math::max(seen.clearance, near_gap * radius_);
    keep_nearest(seen);
}

void VerletContacts::keep_nearest(Surroundings& seen) {
    std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
        return std::tie(candidate.gap, candidate.part, candidate.piece, candidate.surface.normal.x,
                        candidate.surface.normal.y);
    });
    for (const Candidate& candidate : candidates_) {
        if (seen.count == seen.surfaces.size()) break;
        const Vec2 touch = seen.shift - candidate.surface.normal * (candidate.gap + radius_);
        const bool hidden = std::ranges::any_of(std::span(seen.surfaces).first(seen.count), [&](const Surface& nearer) {
            return nearer.velocity == candidate.surface.velocity && dot(nearer.normal, candidate.surface.normal) > 0 &&
                   dot(nearer.normal, touch) - (nearer.offset - radius_) < seam_height * radius_;
        });
        if (!hidden) seen.surfaces[seen.count++] = candidate.surface;
    }
}

void VerletContacts::sweep_from(const Surroundings& seen, Bead& bead, float time) const {
    const Vec2 from = bead.start + seen.shift;
    const Form disc{.pose = {from}, .radius = swept_size * radius_};
    const float elapsed = time - seen.time;
    const float spread = seen.drift > 0 ? bead_reach * step_->tolerances.metre : 0;
    // What stands still comes last, so that nothing pushes a bead through a wall.
    for (const bool moving : {true, false}) {
        const Vec2 way = bead.shift - seen.shift;
        if (moving && seen.drift == 0) continue;
        std::tuple<float, PartIndex> first{math::infinity, 0};
        layout_->search_along(bounds_of(disc).grown(moving ? spread : 0), way, mask_, [&](PartIndex index) {
            const Part& part = layout_->parts()[index];
            if (!stops(part)) return;
            const Obstacle other = obstacle(part, from, seen.time);
            if (seen.drift > 0 && (other.velocity != Vec2{}) != moving) return;
            const Vec2 carried = moving ? other.velocity * elapsed : Vec2{};
            const auto found =
                sweep_pieces(other.form, disc, way - carried, 0, [&](const Piece& piece, const Hit& hit) {
                    return !(part.one_way || piece.one_way) || (hit.fraction > 0 && is_from_above(part, hit.normal));
                });
            if (!found || std::tuple(found->hit.fraction, index) >= first) return;
            first = {found->hit.fraction, index};
            bead.shift = seen.shift + carried + (way - carried) * found->hit.fraction;
        });
    }
}

void VerletContacts::push_out(const Surroundings& seen, Bead& bead, float time, std::array<float, 3>& pushes) const {
    const float elapsed = time - seen.time;
    // An overlap is undone gradually, or the links would turn it into a jerk.
    const float undone = step_->tolerances.push_speed * math::max(elapsed, pass_);
    // What stands still has the last word.
    for (const bool moving : {true, false}) {
        for (std::size_t index = 0; index < seen.count; ++index) {
            const Surface& surface = seen.surfaces[index];
            if ((surface.velocity != Vec2{}) != moving) continue;
            const float least = surface.offset + dot(surface.normal, surface.velocity) * elapsed -
                                math::max(0.0F, surface.depth - undone);
            const float push = least - dot(surface.normal, bead.shift);
            if (push <= 0) continue;
            // Friction undoes sliding, by no more than the push allows.
            const Vec2 along = perpendicular(surface.normal);
            const float slid = dot(along, bead.shift - bead.previous - surface.velocity * pass_);
            const float grip = surface.friction * push;
            bead.shift += surface.normal * push - along * math::clamp(slid, -grip, grip);
            pushes[index] += push;
        }
    }
}

void VerletContacts::settle(std::size_t index, Bead& bead, float time) {
    if (mask_ == Layers::None) {
        bead.velocity = (bead.shift - bead.previous) / pass_;
        return;
    }
    Surroundings& seen = surroundings_[index];
    if (seen.clearance < 0) look(seen, bead, bead.previous, time - pass_);
    std::array<float, 3> pushes{};
    if (seen.count > 0) push_out(seen, bead, time, pushes);
    Vec2 velocity = (bead.shift - bead.previous) / pass_;
    // Nothing bounces: a surface that pushed leaves the bead with its own speed.
    const auto stay_on_surfaces = [&] {
        for (std::size_t at = 0; at < seen.count; ++at) {
            const Surface& surface = seen.surfaces[at];
            if (pushes[at] > 0) velocity += surface.normal * dot(surface.normal, surface.velocity - velocity);
        }
    };
    stay_on_surfaces();

    const float room = seen.clearance - seen.drift * (time - seen.time);
    if (room < 0 || distance_squared(bead.shift, seen.shift) > room * room) {
        sweep_from(seen, bead, time);
        look(seen, bead, bead.shift, time);
        pushes = {};
        push_out(seen, bead, time, pushes);
        stay_on_surfaces();
    }
    bead.velocity = velocity;
}

} // namespace weft::detail::physics
