#include "bounces.hpp"

namespace weft::detail::physics {
namespace {

/// One point of a touch, along a direction.
struct Point {
    Point(const Touch& whole, std::size_t number, const Motions& motions)
        : Point(whole, number, whole.normal, motions) {}
    Point(const Touch& whole, std::size_t number, Vec2 along, const Motions& motions)
        : touch(whole), way(along), a(motions.inertias[whole.a]), b(motions.inertias[whole.b]),
          lever_a(cross(whole.points[number] - a.center, along)),
          lever_b(cross(whole.points[number] - b.center, along)) {
        // The point is in the middle of the gap, and each body is gripped at its own surface.
        const float inset = cross(whole.normal, along) * whole.gaps[number] / 2;
        lever_a -= inset;
        lever_b += inset;
    }

    /// How fast, or how far, the two bodies part.
    [[nodiscard]] float parting(std::span<const Twist> twists) const {
        const Twist& of_a = twists[touch.a];
        const Twist& of_b = twists[touch.b];
        return dot(of_b.linear - of_a.linear, way) + of_b.angular * lever_b - of_a.angular * lever_a;
    }

    [[nodiscard]] float mass() const {
        return 1 / (a.inverse_mass + b.inverse_mass + a.inverse_moment * lever_a * lever_a +
                    b.inverse_moment * lever_b * lever_b);
    }

    void push(float impulse, std::span<Twist> twists) const {
        twists[touch.a].linear -= way * (impulse * a.inverse_mass);
        twists[touch.a].angular -= lever_a * impulse * a.inverse_moment;
        twists[touch.b].linear += way * (impulse * b.inverse_mass);
        twists[touch.b].angular += lever_b * impulse * b.inverse_moment;
    }

    const Touch& touch;
    Vec2 way;
    const Inertia& a;
    const Inertia& b;
    float lever_a;
    float lever_b;
};

float restitution_of(const TouchRun& run, const Link& link, const Layout& layout) {
    const Pair parts = run.origins[link.touch].parts;
    return math::max(layout.parts()[parts.first].restitution, layout.parts()[parts.second].restitution);
}

/// Slow bounces are dropped so that what falls comes to rest. What nothing pulls has no need of that, and a ball that
/// glances off a wall must leave it.
float slowest_bounce(const Step& step, const Bodies& bodies, const Link& link) {
    constexpr float seconds_of_falling = 0.1F;
    const float gain = math::max(length(bodies.drives[link.a].gain.linear), length(bodies.drives[link.b].gain.linear));
    const float acceleration = gain * static_cast<float>(step.settings.substeps) / step.dt;
    return math::clamp(acceleration * seconds_of_falling, step.tolerances.sleep_speed, step.tolerances.bounce_speed);
}

} // namespace

void Bounces::begin(const Step& step, const Layout& layout, std::span<TouchRun> runs, std::span<const JointLink> joints,
                    Bodies& bodies) {
    knocks_.clear();
    bounces_.clear();
    if (std::ranges::all_of(runs, [](const TouchRun& run) { return run.bouncy.empty(); })) return;
    find_held(runs, joints, bodies);
    find_knocks(step, layout, runs, bodies);
    pass_knocks(step, bodies.motions);
    find_bounces(step, layout, runs, bodies);
}

void Bounces::find_held(std::span<const TouchRun> runs, std::span<const JointLink> joints, const Bodies& bodies) {
    held_.assign(bodies.size(), 0);
    const auto hold = [&](BodyIndex a, BodyIndex b) {
        for (const BodyIndex body : {a, b}) held_[body] = bodies.statuses[body] == Status::Awake ? 1 : 0;
    };
    for (const JointLink& joint : joints) hold(joint.body_a, joint.body_b);
    for (const TouchRun& run : runs) {
        auto bouncy = run.bouncy.begin();
        for (const Link& link : run.links) {
            const bool bounces = bouncy != run.bouncy.end() && *bouncy == link;
            if (bounces) ++bouncy;
            if (!bounces || run.origins[link.touch].points != 1) hold(link.a, link.b);
        }
    }
}

void Bounces::find_knocks(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Bodies& bodies) {
    for (TouchRun& run : runs)
        for (const Link& link : run.bouncy)
            if (held_[link.a] == 0 && held_[link.b] == 0)
                knocks_.push_back({&run.touches[link.touch], knocks_.size(), restitution_of(run, link, layout),
                                   slowest_bounce(step, bodies, link)});
    // Nearest first, so that a ball has left a brick's face before it can catch the corner of the next.
    std::ranges::sort(knocks_, {}, [](const Knock& knock) { return std::pair(knock.touch->gaps[0], knock.order); });
}

void Bounces::pass_knocks(const Step& step, Motions& motions) {
    constexpr int most_rounds = 32;
    delays_.assign(motions.velocities.size(), {});
    bool any = true;
    for (int round = 0; any && round < most_rounds; ++round) {
        any = false;
        for (Knock& knock : knocks_) {
            const Touch& touch = *knock.touch;
            const Point point(touch, 0, motions);
            const float closing = -point.parting(motions.velocities);
            const float gap = math::max(touch.gaps[0], 0.0F) + point.parting(delays_);
            if (!(closing > knock.slowest && gap < closing * step.dt)) continue;
            const float seconds = math::max(gap, 0.0F) / closing;
            const auto strike = [&](const Point& where, float impulse) {
                where.push(impulse, motions.velocities);
                where.push(-impulse * seconds, delays_);
            };
            // A restitution above 1 is paid once, or a ball between two bumpers would gain in every round.
            const float restitution = knock.impulse > 0 ? math::min(knock.restitution, 1.0F) : knock.restitution;
            const float impulse =
                point.mass() * (closing + math::min(restitution * closing, step.tolerances.max_speed));
            strike(point, impulse);
            const Point grip(touch, 0, perpendicular(touch.normal), motions);
            const float limit = touch.friction * impulse;
            strike(grip, math::clamp(-grip.mass() * grip.parting(motions.velocities), -limit, limit));
            knock.impulse += impulse;
            any = true;
        }
    }
}

void Bounces::find_bounces(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Bodies& bodies) {
    for (TouchRun& run : runs) {
        for (const Link& link : run.bouncy) {
            const float restitution = restitution_of(run, link, layout);
            const float slowest = slowest_bounce(step, bodies, link);
            Bounce bounce{&run.touches[link.touch]};
            for (std::size_t number = 0; number < run.origins[link.touch].points; ++number) {
                const float closing = -Point(*bounce.touch, number, bodies.motions).parting(bodies.motions.velocities);
                if (closing > slowest)
                    bounce.speeds[number] = math::min(restitution * closing, step.tolerances.max_speed);
            }
            if (bounce.speeds[0] > 0 || bounce.speeds[1] > 0) bounces_.push_back(bounce);
        }
    }
}

void Bounces::finish(Motions& motions) {
    std::erase_if(bounces_, [](const Bounce& bounce) { return !(bounce.touch->impulse > 0); });
    // Enough for the two corners of a box that lands flat to agree, so that it leaves without a spin.
    constexpr int rounds = 8;
    for (int round = 0; round < rounds; ++round) {
        for (Bounce& bounce : bounces_) {
            for (std::size_t number = 0; number < 2; ++number) {
                if (bounce.speeds[number] == 0) continue;
                const Point point(*bounce.touch, number, motions);
                const float wanted = point.mass() * (bounce.speeds[number] - point.parting(motions.velocities));
                const float change = math::max(wanted, -bounce.impulses[number]);
                bounce.impulses[number] += change;
                point.push(change, motions.velocities);
            }
        }
    }
    for (const Bounce& bounce : bounces_) bounce.touch->impulse += bounce.impulses[0] + bounce.impulses[1];

    if (knocks_.empty()) return;
    for (const Knock& knock : knocks_) knock.touch->impulse += knock.impulse;
    for (std::size_t body = 0; body < delays_.size(); ++body) {
        motions.shifts[body].linear += delays_[body].linear;
        motions.shifts[body].angular += delays_[body].angular;
    }
}

} // namespace weft::detail::physics
