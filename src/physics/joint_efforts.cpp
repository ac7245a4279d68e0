// What a joint solves by itself: springs, motors and limits, and its locks if it is part of a loop.

#include "joint_constraint.hpp"

#include "tolerances.hpp"

namespace weft::detail::physics {
namespace {

double soft_impulse(const Softness& soft, double mass, double speed, float error, double so_far) {
    return -mass * widen(soft.mass_scale) * (speed + widen(soft.bias_rate * error)) -
           widen(soft.impulse_scale) * so_far;
}

} // namespace

double JointConstraint::solve_freedom(const Freedom& freedom, std::size_t row, Efforts& efforts, double speed,
                                      bool correct) const {
    const double inverse_mass = swept_[row][row];
    const double before = efforts.sum();
    if (freedom.locked || inverse_mass == 0) {
        efforts = {};
        return -before;
    }
    const double mass = 1 / inverse_mass;
    const float position = rows_[row].position;
    const auto present_speed = [&] { return speed + (efforts.sum() - before) * inverse_mass; };

    // Solving a spring again once the bodies have shifted would only damp it.
    if (correct && freedom.spring.hertz > 0) {
        const Softness soft = Softness::of(freedom.spring.hertz, freedom.spring.damping_ratio, substep_);
        efforts.spring += soft_impulse(soft, mass, speed, position - freedom.rest, efforts.spring);
    }
    if (freedom.motor.max_force > 0) {
        const double most = widen(freedom.motor.max_force) * widen(substep_);
        efforts.motor = math::clamp(efforts.motor + mass * (widen(freedom.motor.speed) - present_speed()), -most, most);
    }
    const auto stop = [&](double& effort, float room, double opening) {
        Softness soft;
        if (room > 0)
            soft.bias_rate = 1 / substep_; // It may close the room that is left, and no more.
        else if (correct)
            soft = stiff_;
        effort = math::max(0.0, effort + soft_impulse(soft, mass, opening, room, effort));
    };
    if (freedom.lower > -max_coordinate) stop(efforts.lower, position - freedom.lower, present_speed());
    if (freedom.upper < max_coordinate) stop(efforts.upper, freedom.upper - position, -present_speed());
    return efforts.sum() - before;
}

std::array<double, 2> JointConstraint::solve_point_spring(const Triple& speeds) {
    // It is as stiff in every direction, wherever on the body it pulls.
    const JointSpring& spring = plan_.point_spring;
    const double h = widen(substep_);
    const double omega = widen(math::tau * spring.hertz);
    const double rate = 2 * widen(spring.damping_ratio) + h * omega;
    const double give = inverse_mass_ / (h * omega * rate);
    const double x = speeds[0] + omega / rate * widen(gap_.x) + give * holds_[0];
    const double y = speeds[1] + omega / rate * widen(gap_.y) + give * holds_[1];
    const double xx = swept_[0][0] + give;
    const double yy = swept_[1][1] + give;
    const double xy = swept_[0][1];
    const double determinant = xx * yy - xy * xy;
    const double total_x = holds_[0] - (yy * x - xy * y) / determinant;
    const double total_y = holds_[1] - (xx * y - xy * x) / determinant;

    const double most = h * math::min(widen(plan_.max_force), widen(plan_.max_acceleration) / inverse_mass_);
    const double size = math::sqrt(total_x * total_x + total_y * total_y);
    const double scale = size > most ? most / size : 1;
    const std::array added{total_x * scale - holds_[0], total_y * scale - holds_[1]};
    holds_[0] += added[0];
    holds_[1] += added[1];
    return added;
}

void JointConstraint::solve(Motions& motions, bool correct, bool alone) {
    const bool pulls = plan_.slide.acts() || plan_.turn.acts() || plan_.point_spring.hertz > 0;
    if (!alone && !pulls) return;
    Triple speeds = this->speeds(motions);

    // The other rows go by the speeds that they will have once the held ones are still.
    for (std::size_t held = 0; held < row_count; ++held)
        for (std::size_t row = 0; row < row_count; ++row)
            if (held_[held] && !held_[row]) speeds[row] -= swept_[held][row] * speeds[held];

    Triple added{};
    added[turn_row] = solve_freedom(plan_.turn, turn_row, turn_, speeds[turn_row], correct);
    for (const std::size_t row : {slide_row, cross_row})
        if (!held_[row]) speeds[row] += swept_[row][turn_row] * added[turn_row];
    if (plan_.tie != Tie::Point) {
        added[slide_row] = solve_freedom(plan_.slide, slide_row, slide_, speeds[slide_row], correct);
    } else if (correct && plan_.point_spring.hertz > 0) {
        const auto [x, y] = solve_point_spring(speeds);
        added[slide_row] = x;
        added[cross_row] = y;
    }

    const Softness soft = correct ? stiff_ : Softness{};
    const Triple excess = plus(speeds, corrections(soft.bias_rate));
    for (std::size_t held = 0; held < row_count; ++held) {
        if (!held_[held]) continue;
        double undone = 0;
        double needed = 0;
        for (std::size_t row = 0; row < row_count; ++row) {
            if (held_[row])
                needed += swept_[held][row] * excess[row];
            else
                undone -= swept_[held][row] * added[row];
        }
        added[held] = undone;
        if (alone) added[held] += widen(soft.mass_scale) * needed - widen(soft.impulse_scale) * (holds_[held] + undone);
        holds_[held] += added[held];
    }
    apply(motions, added);
}

} // namespace weft::detail::physics
