#include "seams.hpp"
#include "solid_terrain.hpp"
#include "sweep.hpp"

namespace weft::detail::physics {
namespace {

bool closes_on(Vec2d normal, Vec2d motion) {
    return dot(normal, motion) < -sliding_slope * length(motion);
}

std::optional<PieceHit> as_one_piece(const std::optional<Hit>& hit, AcceptHit accept) {
    if (!hit || !accept({}, *hit)) return {};
    return PieceHit{*hit, {}};
}

/// Keeps the earliest hit that is accepted, and ends the lane there.
struct Earliest {
    void offer(const Piece& piece, const Hit& hit) {
        const Hit in_world{hit.fraction, visitor.point_in_world(hit.point), visitor.normal_in_world(hit.normal)};
        if (!accept(piece, in_world)) return;
        found = PieceHit{in_world, piece};
        lane.limit = widen(hit.fraction);
    }
    [[nodiscard]] bool beaten_by(const std::optional<Hit>& hit) const {
        return hit && (!found || hit->fraction < found->hit.fraction);
    }

    const Visitor& visitor;
    AcceptHit accept;
    Lane lane;
    std::optional<PieceHit> found;
};

/// For a mover that may have no width, a face is longer by its rounding, so that a joint has no crack.
Form sealed(Form segment, const Form& mover) {
    if (mover.kind != FormKind::Circle && mover.kind != FormKind::Capsule) return segment;
    const Vec2 along = segment.pose.position * segment.pose.turn;
    segment.half.x += 4e-7F * (segment.half.x + math::abs(along.x) + math::abs(along.y));
    return segment;
}

} // namespace

std::optional<PieceHit> sweep_pieces(const Form& target, const Form& mover, Vec2 motion, float skin, AcceptHit accept) {
    if (!target.is_terrain()) return as_one_piece(sweep(target, mover, motion, skin), accept);
    motion = turned_back(motion, target.pose.turn);
    if (!is_finite(motion) || motion == Vec2{}) return {};
    const Visitor visitor(target, mover);
    Earliest earliest{visitor, accept, visitor.lane(skin, motion)};

    // As in any other solid, one that starts inside may leave but not go deeper.
    if (target.is_filled_terrain()) {
        const std::optional<Face> exit = way_out_of(target, visitor.origin);
        if (exit && closes_on(exit->normal(), widen(motion)))
            earliest.offer(exit->piece, {.normal = narrow(exit->normal())});
        if (earliest.found) return earliest.found;
    }

    each_face(target, earliest.lane, [&](const Face& face) {
        std::optional<Hit> hit = sweep(sealed(visitor.segment(face), mover), visitor.form, motion, skin);
        if (!earliest.beaten_by(hit)) return;
        const Vec2d gone = widen(motion) * widen(hit->fraction);
        const Stance stance(visitor.form, visitor.origin + gone);
        const Verdict verdict = judge(target, face, widen(hit->normal), stance, widen(skin), widen(motion) - gone);
        if (verdict.kind == Verdict::Nothing) return;
        if (verdict.kind == Verdict::Ghost) {
            if (!closes_on(verdict.side.normal(), widen(motion))) return;
            hit->normal = narrow(verdict.side.normal());
        }
        earliest.offer(face.piece, *hit);
    });
    return earliest.found;
}

std::optional<PieceHit> impact_with_pieces(const Form& target, const Form& mover, const Path& path, float slop,
                                           AcceptHit accept) {
    if (!target.is_terrain()) return as_one_piece(time_of_impact(target, mover, path, slop), accept);
    const Visitor visitor(target, mover);
    const Path way{visitor.in_world.to_local(path.center), turned_back(path.motion, target.pose.turn), path.angle};
    if (!is_finite(way.motion) || !math::is_finite(way.angle)) return {};

    const Bulk bulk = bulk_of(visitor.form);
    const Vec2 heart = visitor.form.pose.position + bulk.center;
    const float swing = (distance(heart, way.center) + bulk.outer) * math::min(math::abs(way.angle), 2.0F);
    Earliest earliest{visitor, accept, visitor.lane(slop + swing, way.motion)};

    const Form heart_at_start{.pose = {heart}};
    const Vec2 heart_motion = way.at(heart_at_start, 1).pose.position - heart;
    const Stance start(visitor.form, visitor.origin);
    const Stance end(way.at(visitor.form, 1), visitor.origin);

    each_face(target, earliest.lane, [&](const Face& face) {
        const Form segment = visitor.segment(face);
        std::optional<Hit> hit = time_of_impact(segment, visitor.form, way, slop);
        if (!earliest.beaten_by(hit)) return;
        const Stance stance(way.at(visitor.form, hit->fraction), visitor.origin);
        const Verdict verdict =
            judge(target, face, widen(hit->normal), stance, widen(slop), widen(way.motion * (1 - hit->fraction)));
        if (verdict.kind == Verdict::Ghost) hit->normal = narrow(verdict.side.normal());

        // A body that slides fast comes to new faces all the time, and a stop at each would cost it most of its step.
        // So it is left to the solver if it starts on the face's plane, or meets only a ghost and would not sink far.
        const Vec2d point = visitor.origin + widen(hit->point);
        const bool arrives = start.height(point, widen(hit->normal)) >= widen(slop);
        const bool sinks = end.height(point, widen(hit->normal)) < -widen(bulk.inner / 4);
        if (arrives && (verdict.kind == Verdict::Sound || (verdict.kind == Verdict::Ghost && sinks)))
            return earliest.offer(face.piece, *hit);

        // Whatever the verdict, its middle never crosses a face.
        const std::optional<Hit> crossing =
            sweep(sealed(segment, heart_at_start), heart_at_start, heart_motion, bulk.inner / 4);
        if (!crossing) return;
        const bool from_behind = dot(widen(heart_motion), face.normal()) > 0;
        if (from_behind && target.is_filled_terrain()) return;
        if (verdict.kind != Verdict::Sound) hit->normal = narrow(from_behind ? -face.normal() : face.normal());
        earliest.offer(face.piece, *hit);
    });
    return earliest.found;
}

} // namespace weft::detail::physics
