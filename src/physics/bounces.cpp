#include "bounces.hpp"

namespace weft::detail::physics {
namespace {

/// One point of a touch, along its normal.
struct Point {
    Point(const Touch& whole, std::size_t number, const Motions& motions)
        : touch(whole), lever_a(cross(whole.points[number] - motions.inertias[whole.a].center, whole.normal)),
          lever_b(cross(whole.points[number] - motions.inertias[whole.b].center, whole.normal)) {}

    [[nodiscard]] float parting_speed(const Motions& motions) const {
        const Twist& a = motions.velocities[touch.a];
        const Twist& b = motions.velocities[touch.b];
        return dot(b.linear - a.linear, touch.normal) + b.angular * lever_b - a.angular * lever_a;
    }

    [[nodiscard]] float mass(const Motions& motions) const {
        const Inertia& a = motions.inertias[touch.a];
        const Inertia& b = motions.inertias[touch.b];
        return 1 / (a.inverse_mass + b.inverse_mass + a.inverse_moment * lever_a * lever_a +
                    b.inverse_moment * lever_b * lever_b);
    }

    void push(float impulse, Motions& motions) const {
        motions.push(touch.a, touch.normal * -impulse, lever_a * -impulse);
        motions.push(touch.b, touch.normal * impulse, lever_b * impulse);
    }

    const Touch& touch;
    float lever_a;
    float lever_b;
};

} // namespace

void Bounces::find(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Motions& motions) {
    bounces_.clear();
    for (TouchRun& run : runs) {
        for (const Link& link : run.bouncy) {
            const Pair parts = run.origins[link.touch].parts;
            const float restitution =
                math::max(layout.parts()[parts.first].restitution, layout.parts()[parts.second].restitution);
            Bounce bounce{&run.touches[link.touch]};
            for (std::size_t number = 0; number < run.origins[link.touch].points; ++number) {
                const float closing = -Point(*bounce.touch, number, motions).parting_speed(motions);
                if (closing > step.tolerances.bounce_speed)
                    bounce.speeds[number] = math::min(restitution * closing, step.tolerances.max_speed);
            }
            if (bounce.speeds[0] > 0 || bounce.speeds[1] > 0) bounces_.push_back(bounce);
        }
    }
}

void Bounces::apply(Motions& motions) {
    std::erase_if(bounces_, [](const Bounce& bounce) { return !(bounce.touch->impulse > 0); });
    // Enough for the two corners of a box that lands flat to agree, so that it leaves without a spin.
    constexpr int rounds = 8;
    for (int round = 0; round < rounds; ++round) {
        for (Bounce& bounce : bounces_) {
            for (std::size_t number = 0; number < 2; ++number) {
                if (bounce.speeds[number] == 0) continue;
                const Point point(*bounce.touch, number, motions);
                const float wanted = point.mass(motions) * (bounce.speeds[number] - point.parting_speed(motions));
                const float change = math::max(wanted, -bounce.impulses[number]);
                bounce.impulses[number] += change;
                point.push(change, motions);
            }
        }
    }
    for (const Bounce& bounce : bounces_) bounce.touch->impulse += bounce.impulses[0] + bounce.impulses[1];
}

} // namespace weft::detail::physics
