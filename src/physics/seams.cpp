#include "seams.hpp"

#include "chain.hpp"
#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

/// Normals that differ by less than this many radians are the same, but for rounding.
constexpr double same_angle = 1e-4;

Vec2 middle_of(const Form& form) {
    if (form.kind != FormKind::Polygon) return {};
    Vec2d sum{};
    for (const Vec2 point : form.outline->points) sum = sum + widen(point);
    return turned(narrow(sum / static_cast<double>(form.outline->points.size())), form.pose.turn);
}

/// One side of a face, with the normals that it may give.
class Side {
public:
    Side(const Face& face, const Neighbours& neighbours)
        : face_(face), first_(limit(neighbours.before, -1)), last_(limit(neighbours.after, 1)) {}

    [[nodiscard]] const Face& face() const { return face_; }

    [[nodiscard]] bool admits(Vec2d normal) const {
        const bool forwards = dot(normal, face_.tangent) > 0;
        const Vec2d end = forwards ? last_ : first_;
        // The sine alone would take the opposite direction for the same.
        return (forwards ? cross(normal, end) : cross(end, normal)) >= -same_angle &&
               dot(normal - end, face_.normal()) > -0.5;
    }

    /// Whether the form lies farther in front of the face round the convex joint that `normal` leans to. Of the two
    /// faces at a joint at most one yields, so some face always holds the form.
    [[nodiscard]] bool yields(Vec2d normal, const Stance& stance) const {
        const bool forwards = dot(normal, face_.tangent) > 0;
        const Vec2d end = forwards ? last_ : first_;
        if (length(end - face_.normal()) <= same_angle) return false;
        const Vec2d joint = forwards ? face_.to : face_.from;
        return stance.height(joint, end) > stance.height(joint, face_.normal());
    }

private:
    /// `way` is 1 at the face's end, and -1 at its start.
    [[nodiscard]] Vec2d limit(Vec2d neighbour, double way) const {
        const double turn = way * cross(face_.tangent, neighbour);
        // An outline that stops, or folds straight back, leaves the end bare.
        if (math::abs(turn) < 1e-9 && dot(face_.tangent, neighbour) <= 0) return face_.tangent * way;
        return turn > 0 ? normal_of(neighbour) : face_.normal();
    }

    Face face_;
    Vec2d first_;
    Vec2d last_;
};

/// Calls `visit(one, other)` with what lies over the face, or within `beyond` of its ends, of each edge of the core.
/// Each point is (along the face, out from it). A circle has one edge, of no length.
template <class Visit>
void each_edge_over(const Face& face, const Hull& hull, double beyond, const Visit& visit) {
    const auto on_face = [&](Vec2d point) {
        return Vec2d{dot(point - face.from, face.tangent), dot(point - face.from, face.normal())};
    };
    const double end = on_face(face.to).x + beyond;
    for (std::size_t i = 0; i < hull.count; ++i) {
        Vec2d one = on_face(hull.corners[i]);
        Vec2d other = on_face(hull.corners[hull.after(i)]);
        if (other.x < one.x) std::swap(one, other);
        if (other.x < -beyond || one.x > end) continue;
        const auto at = [&](double x) { return Vec2d{x, one.y + (other.y - one.y) * (x - one.x) / (other.x - one.x)}; };
        visit(one.x < -beyond ? at(-beyond) : one, other.x > end ? at(end) : other);
    }
}

/// Goes by the part of the form that is near the face: the far end of a plank may hang well below it.
bool is_in_front(const Face& face, const Stance& stance, double reach) {
    const double along = dot(stance.center - face.from, face.tangent);
    Extent heights{widen(math::infinity), -widen(math::infinity)};
    if (along < 0 || along > dot(face.to - face.from, face.tangent)) {
        each_edge_over(face, stance.hull, stance.radius + reach, [&](Vec2d one, Vec2d other) {
            heights = {math::min(heights.low, math::min(one.y, other.y)), math::max(heights.high, math::max(one.y, other.y))};
        });
    }
    return heights.width() >= 0 ? heights.low + heights.high >= 0 : dot(stance.center - face.from, face.normal()) >= 0;
}

Verdict judge_ghost(const Side& side, Vec2d normal, const Stance& stance) {
    return {side.yields(normal, stance) ? Verdict::Nothing : Verdict::Ghost, side.face()};
}

} // namespace

Stance::Stance(const Form& form, Vec2d origin)
    : hull(form, {}), center(origin + widen(form.pose.position + middle_of(form))), radius(widen(form.radius)) {
    hull.move(origin);
}

Visitor::Visitor(const Form& target, const Form& visiting)
    : in_world{visiting.pose.position + middle_of(visiting), target.pose.turn},
      origin(turned(widen(in_world.position) - widen(target.pose.position), {widen(in_world.turn.x), -widen(in_world.turn.y)})),
      form(visiting) {
    form.pose = in_world.to_local(visiting.pose);
}

Lane Visitor::lane(float reach, Vec2 motion) const {
    const Bounds bounds = bounds_of(form).grown(reach);
    // So that rounding cannot leave a ray between two neighbours' bounds.
    const double rounding = 1e-12 * (math::abs(origin.x) + math::abs(origin.y) + length(widen(motion)));
    const Vec2d slack{rounding, rounding};
    return {origin + widen(bounds.low) - slack, origin + widen(bounds.high) + slack, widen(motion)};
}

Form Visitor::segment(const Face& face) const {
    return {.pose = {narrow((face.from + face.to) / 2 - origin), narrow(face.tangent)},
            .half = {narrow(dot(face.to - face.from, face.tangent) / 2), 0},
            .kind = FormKind::Capsule};
}

void each_face(const Form& terrain, const Lane& lane, VisitFace visit) {
    if (terrain.kind == FormKind::Chain)
        each_chain_face(*terrain.outline, lane, visit);
    else
        each_tile_face(*terrain.outline, lane, visit);
}

Verdict judge(const Form& terrain, const Face& face, Vec2d normal, const Stance& stance, double reach, Vec2d onward) {
    const Outline& outline = *terrain.outline;
    const bool square_on = math::abs(dot(normal, face.tangent)) <= same_angle;
    if (terrain.kind == FormKind::Chain) {
        if (square_on) return {Verdict::Sound, face};
        const Neighbours neighbours = neighbours_in_chain(outline, face);
        const Side front(face, neighbours);
        const Side back({face.to, face.from, face.piece}, {-neighbours.after, -neighbours.before});
        if (front.admits(normal) || back.admits(normal)) return {Verdict::Sound, face};
        return judge_ghost(is_in_front(face, stance, reach) ? front : back, normal, stance);
    }

    const bool may_be_under_platform = outline.solids.any_one_way && face.tangent.x < 1;
    if (square_on && dot(normal, face.normal()) > 0 && !may_be_under_platform) return {Verdict::Sound, face};
    const std::optional<Neighbours> neighbours = neighbours_in_tiles(outline, face, [&](const Face& platform) {
        const double descent = math::min(dot(onward, platform.normal()), 0.0);
        return stance.height(platform.from, platform.normal()) + descent >= -reach;
    });
    if (!neighbours) return {Verdict::Nothing, face};
    const Side side(face, *neighbours);
    if (side.admits(normal)) return {Verdict::Sound, face};
    return is_in_front(face, stance, reach) ? judge_ghost(side, normal, stance) : Verdict{Verdict::Nothing, face};
}

Manifold press_on(const Face& face, const Stance& stance, Vec2d origin, float margin) {
    // The edge with the lowest point, and of the two that share it the flatter.
    std::array<Vec2d, 2> best{};
    bool found = false;
    each_edge_over(face, stance.hull, 0, [&](Vec2d one, Vec2d other) {
        if (other.y < one.y) std::swap(one, other);
        const auto rise = [](Vec2d edge) { return edge.y > 0 || edge.x != 0 ? edge.y / length(edge) : 1; };
        if (!found || one.y < best[0].y || (one.y == best[0].y && rise(other - one) < rise(best[1] - best[0])))
            best = {one, other};
        found = true;
    });

    Manifold manifold{.normal = narrow(face.normal())};
    for (const Vec2d point : best) {
        const double gap = point.y - stance.radius;
        if (!found || gap > widen(margin) || (manifold.count > 0 && point.x == best[0].x)) break;
        const auto place = static_cast<std::size_t>(manifold.count++);
        manifold.points[place] = narrow(face.from - origin + face.tangent * point.x + face.normal() * (gap / 2));
        manifold.gaps[place] = narrow(gap);
    }
    return manifold;
}

} // namespace weft::detail::physics
