#include "joint_constraint.hpp"

#include "tolerances.hpp"

namespace weft::detail::physics {
namespace {

/// Locks and limits are springs of this many cycles in a substep.
constexpr float stiff_cycles = 0.25F;
constexpr float stiff_damping_ratio = 2;
/// A row with less of its inverse mass left than this repeats the held ones.
constexpr double least_pivot = 1e-10;
/// Nothing that a sound step leaves is larger.
constexpr float max_effort = 1e24F;

constexpr double wide(float value) {
    return static_cast<double>(value);
}

double soft_impulse(const Softness& soft, double mass, double speed, float error, double so_far) {
    return -mass * wide(soft.mass_scale) * (speed + wide(soft.bias_rate * error)) - wide(soft.impulse_scale) * so_far;
}

} // namespace

JointConstraint::JointConstraint(const JointPlan& plan, const JointEnds& ends, const JointEnd& a, const JointEnd& b,
                                 const JointState& last)
    : plan_(plan), first_axis_(turned(plan.axis, a.pose.turn)), last_(last) {
    a_ = {a.body, a.pose.position, turned(*ends.anchor_a, a.pose.turn)};
    b_ = {b.body, b.pose.position, turned(ends.anchor_b, b.pose.turn)};
    first_gap_ = (b_.origin - a_.origin) + (b_.anchor - a_.anchor);

    // Whole turns are counted here, so a game may wrap its rotations.
    const bool has_angle = math::abs(last.angle) <= max_coordinate && !plan.turn.locked;
    const float expected = has_angle ? last.angle : plan.turn.rest;
    const float angle = b.rotation - a.rotation - *ends.reference_angle;
    first_angle_ = angle + math::tau * math::round((expected - angle) / math::tau);

    const bool rigid_point = plan.tie == Tie::Point && plan.point_spring.hertz == 0;
    rows_[slide_row] = {.target = plan.slide.rest, .locked = rigid_point || plan.slide.locked};
    rows_[cross_row] = {.locked = rigid_point || plan.tie == Tie::Line};
    rows_[turn_row] = {.lever_a = 1, .lever_b = 1, .target = plan.turn.rest, .locked = plan.turn.locked};
}

bool JointConstraint::prepare(const Motions& motions, float substep) {
    const Inertia& a = motions.inertias[a_.body];
    const Inertia& b = motions.inertias[b_.body];
    a_.arm = (a_.origin - a.center) + a_.anchor;
    b_.arm = (b_.origin - b.center) + b_.anchor;
    measure(motions);
    inverse_mass_ = wide(a.inverse_mass) + wide(b.inverse_mass);
    if (inverse_mass_ == 0) return false;

    substep_ = substep;
    stiff_ = Softness::of(stiff_cycles / substep, stiff_damping_ratio, substep);

    // What a setting no longer calls for is dropped.
    std::size_t slot = 0;
    const auto resume = [&](bool wanted) {
        const float force = last_.warm_start[slot++];
        return wanted && math::abs(force) <= max_effort ? wide(force) * wide(substep) : 0;
    };
    const auto resume_freedom = [&](const Freedom& freedom) {
        const bool free = !freedom.locked;
        return Efforts{resume(free && freedom.spring.hertz > 0), resume(free && freedom.motor.max_force > 0),
                       resume(free && freedom.lower > -max_coordinate), resume(free && freedom.upper < max_coordinate)};
    };
    for (std::size_t row = 0; row < row_count; ++row)
        holds_[row] = resume(rows_[row].held || (row != turn_row && plan_.tie == Tie::Point));
    slide_ = resume_freedom(plan_.slide);
    turn_ = resume_freedom(plan_.turn);
    return true;
}

void JointConstraint::measure(const Motions& motions) {
    const Twist& shift_a = motions.shifts[a_.body];
    const Twist& shift_b = motions.shifts[b_.body];
    const Vec2 turn_a = turn_of(shift_a.angular);
    Vec2 arm_a = turned(a_.arm, turn_a);
    const Vec2 arm_b = turned(b_.arm, turn_of(shift_b.angular));
    a_.moved = shift_a.linear + (arm_a - a_.arm);
    b_.moved = shift_b.linear + (arm_b - b_.arm);
    gap_ = first_gap_ + (b_.moved - a_.moved);

    Vec2 along{1, 0};
    if (plan_.tie == Tie::Line) {
        along = turned(first_axis_, turn_a);
        arm_a += gap_; // The line is part of `a`, and is pushed where `b` rides on it.
    } else if (plan_.tie == Tie::Length && gap_ != Vec2{}) {
        along = normalize(gap_);
    }
    const auto aim = [&](Row& row, Vec2 direction) {
        row.direction = direction;
        row.lever_a = cross(arm_a, direction);
        row.lever_b = cross(arm_b, direction);
        row.position = dot(gap_, direction);
    };
    aim(rows_[slide_row], along);
    aim(rows_[cross_row], perpendicular(along));
    rows_[turn_row].position = first_angle_ + (shift_b.angular - shift_a.angular);
    invert(motions.inertias[a_.body], motions.inertias[b_.body]);
}

void JointConstraint::invert(const Inertia& a, const Inertia& b) {
    PerRow whole{};
    for (std::size_t i = 0; i < row_count; ++i) {
        for (std::size_t j = 0; j < row_count; ++j)
            swept_[i][j] = wide(a.inverse_moment) * wide(rows_[i].lever_a) * wide(rows_[j].lever_a) +
                           wide(b.inverse_moment) * wide(rows_[i].lever_b) * wide(rows_[j].lever_b);
        if (i != turn_row) swept_[i][i] += wide(a.inverse_mass) + wide(b.inverse_mass);
        whole[i] = swept_[i][i];
    }
    for (std::size_t pivot = 0; pivot < row_count; ++pivot) {
        rows_[pivot].held = rows_[pivot].locked && swept_[pivot][pivot] > least_pivot * whole[pivot];
        if (!rows_[pivot].held) continue;
        const double mass = 1 / swept_[pivot][pivot];
        const PerRow column = swept_[pivot];
        for (std::size_t i = 0; i < row_count; ++i)
            for (std::size_t j = 0; j < row_count; ++j) swept_[i][j] -= column[i] * column[j] * mass;
        for (std::size_t i = 0; i < row_count; ++i) swept_[i][pivot] = swept_[pivot][i] = column[i] * mass;
        swept_[pivot][pivot] = -mass;
    }
    for (std::size_t row = 0; row < row_count; ++row)
        if (!rows_[row].held && swept_[row][row] <= least_pivot * whole[row]) swept_[row][row] = 0;
}

JointConstraint::PerRow JointConstraint::impulses() const {
    return {holds_[slide_row] + slide_.sum(), holds_[cross_row], holds_[turn_row] + turn_.sum()};
}

void JointConstraint::apply(Motions& motions, const PerRow& impulses) const {
    Vec2 linear;
    double angular_a = 0;
    double angular_b = 0;
    for (std::size_t row = 0; row < row_count; ++row) {
        linear += rows_[row].direction * static_cast<float>(impulses[row]);
        angular_a += wide(rows_[row].lever_a) * impulses[row];
        angular_b += wide(rows_[row].lever_b) * impulses[row];
    }
    // An overflow must not reach the ground, which everything shares.
    const Vec2 angular{static_cast<float>(angular_a), static_cast<float>(angular_b)};
    if (!is_finite(linear) || !is_finite(angular)) return;
    motions.push(a_.body, -linear, -angular.x);
    motions.push(b_.body, linear, angular.y);
}

void JointConstraint::warm_start(Motions& motions) const {
    apply(motions, impulses());
}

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
        const double most = wide(freedom.motor.max_force) * wide(substep_);
        efforts.motor = math::clamp(efforts.motor + mass * (wide(freedom.motor.speed) - present_speed()), -most, most);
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

std::array<double, 2> JointConstraint::solve_point_spring(const PerRow& speeds) {
    // It is as stiff in every direction, wherever on the body it pulls.
    const JointSpring& spring = plan_.point_spring;
    const double h = wide(substep_);
    const double omega = wide(math::tau * spring.hertz);
    const double rate = 2 * wide(spring.damping_ratio) + h * omega;
    const double give = inverse_mass_ / (h * omega * rate);
    const double x = speeds[0] + omega / rate * wide(gap_.x) + give * holds_[0];
    const double y = speeds[1] + omega / rate * wide(gap_.y) + give * holds_[1];
    const double xx = swept_[0][0] + give;
    const double yy = swept_[1][1] + give;
    const double xy = swept_[0][1];
    const double determinant = xx * yy - xy * xy;
    const double total_x = holds_[0] - (yy * x - xy * y) / determinant;
    const double total_y = holds_[1] - (xx * y - xy * x) / determinant;

    const double most = h * math::min(wide(plan_.max_force), wide(plan_.max_acceleration) / inverse_mass_);
    const double size = math::sqrt(total_x * total_x + total_y * total_y);
    const double scale = size > most ? most / size : 1;
    const std::array added{total_x * scale - holds_[0], total_y * scale - holds_[1]};
    holds_[0] += added[0];
    holds_[1] += added[1];
    return added;
}

void JointConstraint::solve(Motions& motions, bool correct) {
    const Twist& a = motions.velocities[a_.body];
    const Twist& b = motions.velocities[b_.body];
    PerRow speeds{};
    for (std::size_t row = 0; row < row_count; ++row)
        speeds[row] = wide(dot(rows_[row].direction, b.linear - a.linear)) +
                      wide(rows_[row].lever_b) * wide(b.angular) - wide(rows_[row].lever_a) * wide(a.angular);

    // The other rows go by the speeds that they will have once the held ones are still.
    for (std::size_t held = 0; held < row_count; ++held)
        for (std::size_t row = 0; row < row_count; ++row)
            if (rows_[held].held && !rows_[row].held) speeds[row] -= swept_[held][row] * speeds[held];

    PerRow added{};
    added[turn_row] = solve_freedom(plan_.turn, turn_row, turn_, speeds[turn_row], correct);
    for (const std::size_t row : {slide_row, cross_row})
        if (!rows_[row].held) speeds[row] += swept_[row][turn_row] * added[turn_row];
    if (plan_.tie != Tie::Point) {
        added[slide_row] = solve_freedom(plan_.slide, slide_row, slide_, speeds[slide_row], correct);
    } else if (correct && plan_.point_spring.hertz > 0) {
        const auto [x, y] = solve_point_spring(speeds);
        added[slide_row] = x;
        added[cross_row] = y;
    }

    const Softness soft = correct ? stiff_ : Softness{};
    for (std::size_t held = 0; held < row_count; ++held) {
        if (!rows_[held].held) continue;
        double undone = 0;
        double needed = 0;
        for (std::size_t row = 0; row < row_count; ++row) {
            const float error = rows_[row].position - rows_[row].target;
            if (rows_[row].held)
                needed += swept_[held][row] * (speeds[row] + wide(soft.bias_rate * error));
            else
                undone -= swept_[held][row] * added[row];
        }
        added[held] = undone + wide(soft.mass_scale) * needed - wide(soft.impulse_scale) * (holds_[held] + undone);
        holds_[held] += added[held];
    }
    apply(motions, added);
}

void JointConstraint::end_substep() {
    const PerRow all = impulses();
    for (const std::size_t row : {slide_row, cross_row})
        total_impulse_ += rows_[row].direction * static_cast<float>(all[row]);
    total_angular_impulse_ += static_cast<float>(all[turn_row]);
    elapsed_ += substep_;
}

JointState JointConstraint::state() const {
    JointState state = last_;
    state.point_a = a_.origin + a_.anchor + a_.moved;
    state.point_b = b_.origin + b_.anchor + b_.moved;
    state.length = length(gap_);
    state.translation = plan_.tie == Tie::Line ? rows_[slide_row].position : 0;
    state.angle = rows_[turn_row].position;
    if (elapsed_ == 0) return state;

    state.force = total_impulse_ / elapsed_;
    state.torque = total_angular_impulse_ / elapsed_;
    std::size_t slot = 0;
    for (const double impulse : {holds_[0], holds_[1], holds_[2], slide_.spring, slide_.motor, slide_.lower,
                                 slide_.upper, turn_.spring, turn_.motor, turn_.lower, turn_.upper})
        state.warm_start[slot++] = static_cast<float>(impulse / wide(substep_));
    return state;
}

} // namespace weft::detail::physics
