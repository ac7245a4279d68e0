#include "hull.hpp"
#include "sweep.hpp"

// Conservative advancement (Brian Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996): measure the
// gap, go as far as cannot close it, and repeat. Each corner is bounded by a parabola rather than by its top speed, so
// a few steps do even for a form that spins close by.

namespace weft::detail::physics {
namespace {

constexpr int max_steps = 64;

/// The first time at which `room + speed t - bend t² / 2` can be 0.
double time_to_close(double room, double speed, double bend) {
    const double root = math::sqrt(speed * speed + 2 * bend * math::max(room, 0.0));
    if (speed < 0) return 2 * math::max(room, 0.0) / (root - speed);
    return bend > 0 ? (root + speed) / bend : widen(math::infinity);
}

/// How long the hulls surely stay `keep` apart. Any plane between them gives a bound, so it takes the better of one
/// that stands still with the target and one that turns with the mover.
double safe_time(const Hull& target, const Hull& mover, const Separation& way, Vec2d center, const Path& path,
                 double keep) {
    const Vec2d motion = widen(path.motion);
    const double spin = widen(path.angle);
    const double parting = dot(motion, way.normal);
    const double target_side = dot(way.point, way.normal);

    double standing = widen(math::infinity);
    for (std::size_t i = 0; i < mover.count; ++i) {
        const Vec2d arm = mover.corners[i] - center;
        standing =
            math::min(standing, time_to_close(dot(mover.corners[i], way.normal) - target_side - keep,
                                              parting + spin * cross(arm, way.normal), spin * spin * length(arm)));
    }
    const double travel = length(motion);
    double turning = widen(math::infinity);
    for (std::size_t i = 0; i < target.count; ++i) {
        const Vec2d arm = target.corners[i] - center;
        const double bend = spin * spin * (length(arm) + travel) + 2 * math::abs(spin) * travel;
        turning = math::min(turning, time_to_close(target_side + way.gap - dot(target.corners[i], way.normal) - keep,
                                                   parting + spin * cross(arm, way.normal), bend));
    }
    return math::max(standing, turning);
}

/// When `mover`, which starts at least `slop` from `target`, is first about half that from it.
std::optional<Hit> advance(const Form& target, const Form& mover, const Path& path, float slop) {
    const Hull fixed(target, path.center);
    Hull moving(mover, path.center);
    const Vec2d arm = widen(mover.pose.position) - widen(path.center);
    const double keep = widen(target.radius) + widen(mover.radius) + widen(slop) / 2;
    double time = 0;
    for (int step = 0;; ++step) {
        const Separation way = separation(fixed, moving);
        // Out of steps, it stops short, which is safe.
        if (way.gap < keep + widen(slop) / 4 || step == max_steps) {
            const Vec2d point = widen(path.center) + way.point + way.normal * widen(target.radius);
            return Hit{narrow(time), narrow(point), narrow(way.normal)};
        }
        time += safe_time(fixed, moving, way, widen(path.motion) * time, path, keep);
        if (!(time <= 1)) return {};
        const Vec2d turn = widen(turn_of(path.angle * narrow(time)));
        moving.place(mover, widen(path.motion) * time + turned(arm, turn), turned(widen(mover.pose.turn), turn));
    }
}

/// Whether `moving` stays clear of `fixed` across its way, or dips no deeper than `allowed`, as a box does that slides
/// from one slab of a floor on to the next. Both are measured from the path's centre.
bool passes_by(const Hull& fixed, const Hull& moving, const Path& path, double allowed) {
    const double travel = length(widen(path.motion));
    if (travel == 0) return false;
    const Vec2d across = perpendicular(widen(path.motion)) / travel;
    double arm_squared = 0;
    for (std::size_t i = 0; i < moving.count; ++i)
        arm_squared = math::max(arm_squared, dot(moving.corners[i], moving.corners[i]));
    const double swing = math::sqrt(arm_squared) * math::min(math::abs(widen(path.angle)), 2.0);
    return fixed.along(across).overlap(moving.along(across)) + swing < allowed;
}

} // namespace

Form Path::at(const Form& start, float fraction) const {
    const Vec2 turn = turn_of(angle * fraction);
    const Vec2 arm = start.pose.position - center;
    Form form = start.moved(motion * fraction + (turned(arm, turn) - arm));
    form.pose.turn = turned(start.pose.turn, turn);
    return form;
}

std::optional<Hit> time_of_impact(const Form& target, const Form& mover, const Path& path, float slop) {
    const Hull fixed(target, path.center);
    const Hull moving(mover, path.center);
    const double radii = widen(target.radius) + widen(mover.radius);
    const Bulk bulk = bulk_of(mover);
    const double allowed = bulk.inner > 0 ? widen(math::min(slop, bulk.inner / 2)) : -widen(slop);
    if (passes_by(fixed, moving, path, allowed - radii)) return {};
    if (separation(fixed, moving).gap - radii >= widen(slop)) return advance(target, mover, path, slop);

    // Only a small circle at its centre is kept out. That shrinks as the centre nears, to leave it room to slide.
    Form heart{.pose = {mover.pose.position + bulk.center}};
    const float clearance = narrow(separation(fixed, Hull(heart, path.center)).gap) - target.radius;
    if (clearance < 0) return {};
    if (clearance < slop) return sweep(target, heart, path.at(heart, 1).pose.position - heart.pose.position, slop);
    heart.radius = math::min(bulk.inner / 4, (clearance - slop) / 2);
    return advance(target, heart, path, slop);
}

} // namespace weft::detail::physics
