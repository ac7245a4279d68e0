#include "crowd.hpp"

#include "pair_records.hpp"

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {
namespace {

bool meets(const Limb& limb, const Part& part) {
    return can_meet(*limb.part, part);
}

Form point_at(Vec2 position) {
    return {.pose = {.position = position}};
}

} // namespace

Crowd::Crowd(const Step& of_step, const Layout& of_layout, std::span<Walker> walkers,
             std::vector<Walker*>& far_travellers, std::vector<PairRecord>& touches)
    : step(of_step), layout(of_layout), walkers_(walkers), far_travellers_(far_travellers), touches_(touches) {
    far_travellers_.clear();
}

Walker* Crowd::find(Entity entity) const {
    const auto found = std::ranges::lower_bound(walkers_, entity.index(), {},
                                                [](const Walker& walker) { return walker.entity.index(); });
    return found != walkers_.end() && found->entity == entity ? &*found : nullptr;
}

void Crowd::place(Walker& walker, Vec2 offset) {
    walker.offset = offset;
    const float distance = math::max(math::abs(offset.x), math::abs(offset.y));
    if (distance <= step.tolerances.metre / 4)
        stray_ = math::max(stray_, distance);
    else if (!std::exchange(walker.gone_far, true))
        far_travellers_.push_back(&walker);
}

Form Crowd::form_of(const Part& part) const {
    const Walker* owner = find(part.owner);
    return owner == nullptr ? part.form : part.form.moved(owner->offset);
}

void Crowd::search(const Bounds& bounds, Vec2 motion, FunctionRef<void(const Part& part)> visit) const {
    const Bounds covered = bounds.swept(motion);
    const auto consider = [&](PartIndex index) {
        const Part& part = layout.parts()[index];
        if (!part.trigger && bounds_of(form_of(part)).overlaps(covered)) visit(part);
    };
    if (motion == Vec2{})
        layout.search(bounds.grown(stray_), Layers::All, consider);
    else
        layout.search_along(bounds.grown(stray_), motion, Layers::All, consider);
    for (const Walker* other : far_travellers_) {
        if (!Bounds{other->bounds.low + other->offset, other->bounds.high + other->offset}.overlaps(covered)) continue;
        for (const Limb& limb : other->limbs) visit(*limb.part);
    }
}

bool Crowd::stops(const Walker& walker, const Form& mover, const Obstacle& obstacle) const {
    const bool crusher = obstacle.part->entity == walker.memory().crusher;
    if (!obstacle.one_way && !crusher) return true;

    const float skin = walker.gait.skin;
    const bool inside = lowest(mover, obstacle.normal) - dot(obstacle.point, obstacle.normal) < -skin;
    // What has come half way through the walker must not draw it out on the other side.
    if (!obstacle.one_way) return !inside || dot(obstacle.normal, walker.memory().squeeze) >= 0;

    const Vec2 up = obstacle.part->up;
    if (inside || walker.character->drop || dot(obstacle.normal, up) < one_way_cosine) return false;
    // A round foot on its way up passes a corner, but not a ramp.
    return !walker.rising || lowest(mover, up) > dot(obstacle.point, up) - skin ||
           dot(surface_behind(walker, obstacle), obstacle.normal) > 0.999F;
}

// The sweep looks only for what comes within half the skin, and then backs off to the whole. So a walker that slides
// along a row of separate boxes passes well clear of their corners, however the floats round.
std::optional<Obstacle> Crowd::cast(const Walker& walker, Vec2 from, Vec2 motion, Ignore ignore) const {
    const float way = length(motion);
    if (!(way > walker.gait.skin * 1e-4F)) return {};
    const float slack = walker.gait.skin / 2;
    const Vec2 heading = motion / way;
    const Vec2 reach = heading * (way + slack);

    std::optional<Obstacle> first;
    float earliest = 0;
    for (const Limb& limb : walker.limbs) {
        const Form mover = limb.form.moved(from);
        search(bounds_of(mover).grown(walker.gait.skin), reach, [&](const Part& part) {
            if (!meets(limb, part) || ignore(part)) return;
            const auto obstacle_at = [&](const Piece& piece, const Hit& hit) {
                return Obstacle{&part, &limb, hit.point, hit.normal, 0, part.one_way || piece.one_way};
            };
            const auto found =
                sweep_pieces(form_of(part), mover, reach, slack, [&](const Piece& piece, const Hit& hit) {
                    return dot(hit.normal, heading) < 0 &&
                           stops(walker, mover.moved(reach * hit.fraction), obstacle_at(piece, hit));
                });
            if (!found) return;
            // Parts and limbs each lie in one array, in order.
            if (first &&
                std::tuple(earliest, first->part, first->limb) <= std::tuple(found->hit.fraction, &part, &limb))
                return;
            earliest = found->hit.fraction;
            first = obstacle_at(found->piece, found->hit);
        });
    }
    if (!first) return {};
    first->distance = math::min(earliest * (way + slack) - slack / math::max(-dot(first->normal, heading), 1e-6F), way);
    return first;
}

std::optional<Obstacle> Crowd::cast_ray(const Walker& walker, Vec2 from, Vec2 motion) const {
    const Limb& limb = walker.limbs.front();
    std::optional<Obstacle> first;
    search(Bounds::around(from), motion, [&](const Part& part) {
        if (!std::ranges::all_of(walker.limbs, [&](const Limb& each) { return meets(each, part); })) return;
        const auto found =
            sweep_pieces(form_of(part), point_at(from), motion, 0, [&](const Piece& piece, const Hit& hit) {
                const bool one_way = part.one_way || piece.one_way;
                return hit.fraction > 0 &&
                       (!one_way || (!walker.character->drop && dot(hit.normal, part.up) >= one_way_cosine));
            });
        if (!found) return;
        const float distance = found->hit.fraction * length(motion);
        if (first && std::tuple(first->distance, first->part) <= std::tuple(distance, &part)) return;
        first = {&part, &limb, found->hit.point, found->hit.normal, distance, part.one_way || found->piece.one_way};
    });
    return first;
}

Vec2 Crowd::surface_behind(const Walker& walker, const Obstacle& obstacle) const {
    const Gait& gait = walker.gait;
    const Vec2 inward = gait.right * -math::sign(dot(obstacle.normal, gait.right));
    const Form probe = point_at(obstacle.point + (inward + gait.up * 4) * gait.skin);
    const auto found = sweep_pieces(form_of(*obstacle.part), probe, gait.up * (-8 * gait.skin), 0,
                                    [](const Piece& /*piece*/, const Hit& hit) { return hit.fraction > 0; });
    return found ? found->hit.normal : Vec2{};
}

void Crowd::overlaps(const Walker& walker, Vec2 at, float margin, Pieces pieces,
                     FunctionRef<void(const Obstacle& obstacle)> visit) const {
    const auto find_pieces = pieces == Pieces::All ? overlap_pieces : collide_pieces;
    for (const Limb& limb : walker.limbs) {
        const Form form = limb.form.moved(at);
        search(bounds_of(form).grown(margin), {}, [&](const Part& part) {
            if (!meets(limb, part)) return;
            find_pieces(form_of(part), form, margin, [&](const Piece& piece, const Manifold& manifold) {
                if (manifold.count == 0) return;
                const std::size_t deepest = manifold.deepest();
                visit({&part, &limb, manifold.points[deepest], manifold.normal, manifold.gaps[deepest],
                       part.one_way || piece.one_way});
            });
        });
    }
}

void Crowd::touch(const Obstacle& obstacle, float depth, float impulse) {
    PairRecord record = record_for(*obstacle.limb->part, *obstacle.part, PairRecord::touching);
    record.point = obstacle.point;
    record.normal = -obstacle.normal;
    record.depth = depth;
    record.impulse = impulse;
    record.points = 1;
    touches_.push_back(record);
}

} // namespace weft::detail::physics
