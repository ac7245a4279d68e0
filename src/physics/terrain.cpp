#include "terrain.hpp"

#include "chain.hpp"
#include "region.hpp"
#include "seams.hpp"
#include "solid_terrain.hpp"
#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

using VisitManifold = FunctionRef<void(const Piece& piece, const Manifold& manifold)>;

void collide_whole(const Form& target, const Form& form, float margin, VisitManifold visit) {
    if (const Manifold manifold = collide(target, form, margin); manifold.count > 0) visit({}, manifold);
}

void report(const Visitor& visitor, const Piece& piece, Manifold manifold, VisitManifold visit) {
    if (manifold.count == 0) return;
    manifold.normal = visitor.normal_in_world(manifold.normal);
    for (Vec2& point : manifold.points) point = visitor.point_in_world(point);
    visit(piece, manifold);
}

/// A form whose middle is inside is pushed out at that middle, so that it does not spin.
void report_way_out(const Form& target, const Visitor& visitor, const Stance& stance, VisitManifold visit) {
    const std::optional<Face> exit = way_out_of(target, stance.center);
    if (!exit) return;
    const float gap = narrow(stance.height(exit->from, exit->normal()));
    report(visitor, exit->piece, {.normal = narrow(exit->normal()), .gaps = {gap, 0}, .count = 1}, visit);
}

/// `collide` lets a sharp form slip by the very end of a segment, which is right only where the ground ends there too.
Manifold graze(const Form& target, const Face& face, const Stance& stance, Vec2d origin, float margin) {
    const auto [from_start, from_end] = stance.over(face);
    if (stance.radius > 0 || math::min(from_start, from_end) <= 0) return {};
    const Verdict verdict =
        judge(target, face, from_start < from_end ? -face.tangent : face.tangent, stance, widen(margin));
    if (verdict.kind != Verdict::Ghost) return {};
    const Manifold manifold = press_on(verdict.side, stance, origin, margin);
    return manifold.gaps[0] >= -margin ? manifold : Manifold{};
}

} // namespace

std::string make_terrain(const Geometry& shape, const TileGrid* grid, FormData& data) {
    const auto* chain = std::get_if<Chain>(&shape);
    return chain != nullptr ? make_chain(*chain, data) : make_tiles(grid, data);
}

void collide_pieces(const Form& target, const Form& form, float margin, VisitManifold visit) {
    if (!target.is_terrain()) return collide_whole(target, form, margin, visit);
    const Visitor visitor(target, form);
    const Stance stance(visitor.form, visitor.origin);
    each_face(target, visitor.lane(margin), [&](const Face& face) {
        const Manifold plain = collide(visitor.segment(face), visitor.form, margin);
        if (plain.count == 0)
            return report(visitor, face.piece, graze(target, face, stance, visitor.origin, margin), visit);
        const Verdict verdict = judge(target, face, widen(plain.normal), stance, widen(margin));
        if (verdict.kind == Verdict::Sound) report(visitor, face.piece, plain, visit);
        if (verdict.kind == Verdict::Ghost)
            report(visitor, face.piece, press_on(verdict.side, stance, visitor.origin, margin), visit);
    });

    // Faces let go of a form whose middle is behind them.
    report_way_out(target, visitor, stance, visit);
}

void overlap_pieces(const Form& target, const Form& form, float margin, VisitManifold visit) {
    if (!target.is_terrain()) return collide_whole(target, form, margin, visit);
    const Visitor visitor(target, form);
    if (target.kind == FormKind::Chain) {
        each_chain_face(*target.data, visitor.lane(margin), [&](const Face& face) {
            report(visitor, face.piece, collide(visitor.segment(face), visitor.form, margin), visit);
        });
        return;
    }
    if (target.kind == FormKind::Region) {
        target.data->region->each_piece(visitor.lane(margin), [&](std::uint32_t id, const FormData& polygon) {
            const Manifold manifold =
                collide({.pose = target.pose, .kind = FormKind::Polygon, .data = &polygon}, form, margin);
            if (manifold.count > 0) visit({.id = id}, manifold);
        });
        // The way out of one piece may only lead into the next.
        report_way_out(target, visitor, Stance(visitor.form, visitor.origin), visit);
        return;
    }
    const Hull core(visitor.form, {});
    Hull polygon({}, {});
    each_tile(*target.data, visitor.lane(margin), [&](const LaidTile& laid) {
        for (std::size_t number = 0; number < laid.solid->pieces.size(); ++number) {
            laid.place(number, target.data->grid.cell_size, polygon);
            polygon.move(-visitor.origin);
            const Separation way = separation(polygon, core);
            const double gap = way.gap - widen(form.radius);
            if (!(gap <= widen(margin))) continue;
            const Vec2 point = narrow(way.point + way.normal * (gap / 2));
            report(visitor, laid.piece(number), {narrow(way.normal), {point, {}}, {narrow(gap), 0}, 1}, visit);
        }
    });
}

} // namespace weft::detail::physics
