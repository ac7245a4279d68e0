#include "seams.hpp"

#include "chain.hpp"
#include "region.hpp"
#include "solid_terrain.hpp"
#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

/// Normals that differ by less than this many radians are the same, but for rounding.
constexpr double same_angle = 1e-4;

Vec2 middle_of(const Form& form) {
    if (form.kind != FormKind::Polygon) return {};
    Vec2d sum{};
    for (const Vec2 point : form.data->points) sum = sum + widen(point);
    return turned(narrow(sum / static_cast<double>(form.data->points.size())), form.pose.turn);
}

/// One end of one side of a face.
class Joint {
public:
    /// The end that `direction` leans to.
    Joint(const Face& face, const Neighbors& neighbors, Vec2d direction)
        : way_(dot(direction, face.tangent) > 0 ? 1 : -1), point_(way_ > 0 ? face.to : face.from), own_(face.normal()),
          next_(normal_of(way_ > 0 ? neighbors.after : neighbors.before)) {
        // An outline that stops, or folds straight back, leaves the end bare.
        if (math::abs(cross(own_, next_)) < 1e-9 && dot(own_, next_) <= 0) next_ = face.tangent * way_;
    }

    [[nodiscard]] Vec2d point() const { return point_; }

    [[nodiscard]] bool admits(Vec2d normal) const {
        const Vec2d last = turn() > 0 ? next_ : own_;
        // The sine alone would take the opposite direction for the same.
        return way_ * cross(normal, last) >= -same_angle && dot(normal - last, own_) > -0.5;
    }

    /// Whether it is convex, and the form lies farther in front of the next face. Of the two faces at a joint at most
    /// one yields, so some face always holds the form.
    [[nodiscard]] bool yields(const Stance& stance) const {
        return turn() > 0 && length(next_ - own_) > same_angle &&
               stance.height(point_, next_) > stance.height(point_, own_);
    }

    /// Whether it is concave, and the form is not in its crook but more than `depth` behind either face.
    [[nodiscard]] bool shuts_out(const Stance& stance, double depth) const {
        const Vec2d offset = stance.center - point_;
        return turn() < -same_angle && math::min(dot(offset, own_), dot(offset, next_)) < -depth;
    }

private:
    [[nodiscard]] double turn() const { return way_ * cross(own_, next_); }

    double way_; ///< 1 at the face's end, and -1 at its start.
    Vec2d point_;
    Vec2d own_; ///< The normals of the face and of its neighbour.
    Vec2d next_;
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
            heights = {math::min(heights.low, math::min(one.y, other.y)),
                       math::max(heights.high, math::max(one.y, other.y))};
        });
    }
    return heights.width() >= 0 ? heights.low + heights.high >= 0 : dot(stance.center - face.from, face.normal()) >= 0;
}

/// Whether the form's core goes through the face and leaves `joint` outside, so that the next face does not feel it.
bool pierces(const Face& face, Vec2d joint, const Hull& hull) {
    bool crosses = false;
    each_edge_over(face, hull, 0, [&](Vec2d one, Vec2d other) { crosses = crosses || one.y * other.y < 0; });
    for (std::size_t i = 0; crosses && i < hull.faces(); ++i)
        if (dot(joint - hull.corners[i], hull.normals[i]) > 0) return true;
    return false;
}

Verdict judge_ghost(const Face& side, const Joint& joint, const Stance& stance) {
    const bool yields = joint.yields(stance) && !pierces(side, joint.point(), stance.hull);
    return {yields || joint.shuts_out(stance, 0) ? Verdict::Nothing : Verdict::Ghost, side};
}

bool is_square_on(const Face& face, Vec2d normal) {
    return math::abs(dot(normal, face.tangent)) <= same_angle;
}

Verdict judge_in_chain(const FormData& data, const Face& face, Vec2d normal, const Stance& stance, double reach) {
    if (is_square_on(face, normal)) return {Verdict::Sound, face};
    const Neighbors neighbors = neighbors_in_chain(data, face);
    const Face reverse(face.to, face.from, face.piece);
    const Joint front(face, neighbors, normal);
    const Joint back(reverse, {-neighbors.after, -neighbors.before}, normal);
    if (front.admits(normal) || back.admits(normal)) return {Verdict::Sound, face};
    return is_in_front(face, stance, reach) ? judge_ghost(face, front, stance) : judge_ghost(reverse, back, stance);
}

Verdict judge_in_solid(const Form& terrain, const Face& face, Vec2d normal, const Stance& stance, double reach,
                       Vec2d onward) {
    const auto [from_start, from_end] = stance.over(face);
    const bool brushes = reach > 0 && math::min(from_start, from_end) < reach;
    const bool may_be_under_platform = terrain.data->solids.any_one_way && face.tangent.x < 1;
    if (is_square_on(face, normal) && dot(normal, face.normal()) > 0 && !brushes && !may_be_under_platform)
        return {Verdict::Sound, face};

    const std::optional<Neighbors> neighbors = neighbors_in_solid(terrain, face, [&](const Face& platform) {
        const double descent = math::min(dot(onward, platform.normal()), 0.0);
        return stance.height(platform.from, platform.normal()) + descent >= -reach;
    });
    if (!neighbors) return {Verdict::Nothing, face};
    // Where a tile thins to a point, the wall beneath comes right up to the ground, and what slides over brushes it.
    const Joint brushed(face, *neighbors, from_start < from_end ? -face.tangent : face.tangent);
    if (brushes && brushed.shuts_out(stance, reach / 4)) return {Verdict::Nothing, face};

    const Joint joint(face, *neighbors, normal);
    if (joint.admits(normal)) return {Verdict::Sound, face};
    return is_in_front(face, stance, reach) ? judge_ghost(face, joint, stance) : Verdict{Verdict::Nothing, face};
}

} // namespace

Stance::Stance(const Form& form, Vec2d origin)
    : hull(form, {}), center(origin + widen(form.pose.position + middle_of(form))), radius(widen(form.radius)) {
    hull.move(origin);
}

Visitor::Visitor(const Form& target, const Form& visiting)
    : in_world{visiting.pose.position + middle_of(visiting), target.pose.turn},
      origin(turned(widen(in_world.position) - widen(target.pose.position),
                    {widen(in_world.turn.x), -widen(in_world.turn.y)})),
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
        each_chain_face(*terrain.data, lane, visit);
    else if (terrain.kind == FormKind::Region)
        terrain.data->region->each_face(lane, visit);
    else
        each_tile_face(*terrain.data, lane, visit);
}

Verdict judge(const Form& terrain, const Face& face, Vec2d normal, const Stance& stance, double reach, Vec2d onward) {
    if (terrain.kind == FormKind::Chain) return judge_in_chain(*terrain.data, face, normal, stance, reach);
    return judge_in_solid(terrain, face, normal, stance, reach, onward);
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
