#include "joint_constraint.hpp"

#include "tolerances.hpp"

namespace weft::detail::physics {
namespace {

/// Limits, and locks that are solved alone, are springs of this many cycles in a substep. Stiffer ones gain energy.
constexpr float stiff_cycles = 0.3F;
constexpr float stiff_damping_ratio = 8;
/// Locks that are solved together undo this much of their error in a substep, and yield by this much of what their
/// impulse would do to their two bodies alone. That bounds the force in joints that contradict each other.
constexpr float forest_correction = 0.4F;
constexpr float forest_give = 5e-4F;
/// Stiffening at once would lift a load off its contact, and drop it there again.
constexpr float stiffening_seconds = 2;
/// In metres a second. Ends that are put far apart come together no faster, or they would crack a chain like a whip.
constexpr float max_correction_speed = 30;
/// Nothing that a sound step leaves is larger.
constexpr float max_effort = 1e24F;

} // namespace

JointConstraint::JointConstraint(const JointPlan& plan, const JointEnds& ends, const JointEnd& a, const JointEnd& b,
                                 const JointState& last, float metre)
    : plan_(plan), first_axis_(turned(plan.axis, a.pose.turn)), last_(last), metre_(metre) {
    a_ = {a.body, a.pose.position, turned(*ends.anchor_a, a.pose.turn)};
    b_ = {b.body, b.pose.position, turned(ends.anchor_b, b.pose.turn)};
    first_gap_ = (b_.origin - a_.origin) + (b_.anchor - a_.anchor);

    // Whole turns are counted here, so a game may wrap its rotations.
    const bool has_angle = math::abs(last.angle) <= max_coordinate && !plan.turn.locked;
    const float expected = has_angle ? last.angle : plan.turn.rest;
    const float angle = b.rotation - a.rotation - *ends.reference_angle;
    first_angle_ = angle + math::tau * math::round((expected - angle) / math::tau);

    const bool rigid_point = plan.tie == Tie::Point && plan.point_spring.hertz == 0;
    locked_ = {rigid_point || plan.slide.locked, rigid_point || plan.tie == Tie::Line, plan.turn.locked};
    rows_[slide_row] = {.target = plan.slide.rest};
    rows_[turn_row] = {.lever_a = 1, .lever_b = 1, .target = plan.turn.rest};
}

bool JointConstraint::is_displaced() const {
    constexpr float least_turn = 1e-3F;
    constexpr float rounding = 5e-7F;
    const auto is_near = [&](const End& end, Vec2 last) {
        const float allowed = Tolerances{metre_}.slop / 10 + rounding * (length(end.origin) + length(end.anchor));
        return distance(end.origin + end.anchor, last) <= allowed;
    };
    return !(is_near(a_, last_.point_a) && is_near(b_, last_.point_b) &&
             math::abs(first_angle_ - last_.angle) <= least_turn + rounding * math::abs(first_angle_));
}

bool JointConstraint::prepare(const Motions& motions, float substep) {
    const Inertia& a = motions.inertias[a_.body];
    const Inertia& b = motions.inertias[b_.body];
    a_.arm = (a_.origin - a.center) + a_.anchor;
    b_.arm = (b_.origin - b.center) + b_.anchor;
    measure(motions);
    inverse_mass_ = widen(a.inverse_mass) + widen(b.inverse_mass);
    if (inverse_mass_ == 0) return false;

    substep_ = substep;
    softness_ = last_.softness > 0 ? math::min(last_.softness, 1.0F) : 0;
    stiff_ = Softness::of(stiff_cycles / substep, stiff_damping_ratio, substep);

    // What a setting no longer calls for is dropped.
    std::size_t slot = 0;
    const auto resume = [&](bool wanted) {
        const float force = last_.warm_start[slot++];
        return wanted && math::abs(force) <= max_effort ? widen(force) * widen(substep) : 0;
    };
    const auto resume_freedom = [&](const Freedom& freedom) {
        const bool free = !freedom.locked;
        return Efforts{resume(free && freedom.spring.hertz > 0), resume(free && freedom.motor.max_force > 0),
                       resume(free && freedom.lower > -max_coordinate), resume(free && freedom.upper < max_coordinate)};
    };
    for (std::size_t row = 0; row < row_count; ++row)
        holds_[row] = resume(locked_[row] || (row != turn_row && plan_.tie == Tie::Point));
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
}

void JointConstraint::weigh(const Motions& motions, std::array<float, 2> turn_shares, bool touched) {
    if (touched) softness_ = 1;
    const double give = widen(math::lerp(forest_give, stiff_.impulse_scale / stiff_.mass_scale, softness_));
    correction_rate_ = math::lerp(forest_correction / substep_, stiff_.bias_rate, softness_);
    a_.turn_share = turn_shares[0];
    b_.turn_share = turn_shares[1];
    const double turn_a = widen(motions.inertias[a_.body].inverse_moment * a_.turn_share);
    const double turn_b = widen(motions.inertias[b_.body].inverse_moment * b_.turn_share);
    for (std::size_t i = 0; i < row_count; ++i) {
        for (std::size_t j = 0; j < row_count; ++j) {
            swept_[i][j] = turn_a * (widen(rows_[i].lever_a) * widen(rows_[j].lever_a)) +
                           turn_b * (widen(rows_[i].lever_b) * widen(rows_[j].lever_b)) +
                           (i == j && i != turn_row ? inverse_mass_ : 0);
            give_[i][j] = swept_[i][j] * give;
        }
    }
    held_ = sweep_rows(swept_, locked_);
    for (std::size_t row = 0; row < row_count; ++row)
        if (locked_[row] && !held_[row]) holds_[row] = 0;

    steadied_ = false;
    if (plan_.tie == Tie::Length && held_[slide_row]) {
        const double excess = -holds_[slide_row] * widen(substep_ / plan_.slide.rest) - 1 / inverse_mass_;
        steadied_ = excess > 0;
        if (steadied_) give_[cross_row][cross_row] += 1 / excess;
    }
}

bool JointConstraint::has_locks() const {
    return locked_ != Choice{};
}

float JointConstraint::strain(std::size_t side) const {
    const auto lever = side == 0 ? &Row::lever_a : &Row::lever_b;
    const Triple all = impulses();
    const Vec2 arm{rows_[slide_row].*lever, rows_[cross_row].*lever};
    return length(arm) * static_cast<float>(math::sqrt(all[0] * all[0] + all[1] * all[1]));
}

Choice JointConstraint::rows_in_forest() const {
    return {held_[slide_row], held_[cross_row] || steadied_, held_[turn_row]};
}

Matrix JointConstraint::rows_for(std::size_t side) const {
    Matrix matrix{};
    for (std::size_t index = 0; index < row_count; ++index) {
        const Row& row = rows_[index];
        matrix[index] = side == 0 ? Triple{widen(-row.direction.x), widen(-row.direction.y), widen(-row.lever_a)}
                                  : Triple{widen(row.direction.x), widen(row.direction.y), widen(row.lever_b)};
    }
    return matrix;
}

Triple JointConstraint::corrections(float rate) const {
    const auto speed = [&](std::size_t row) {
        return held_[row] ? (rows_[row].position - rows_[row].target) * rate : 0;
    };
    const Vec2 linear = clamp_length(Vec2{speed(slide_row), speed(cross_row)}, max_correction_speed * metre_);
    return {widen(linear.x), widen(linear.y), widen(speed(turn_row))};
}

Triple JointConstraint::wanted(const Motions& motions, bool correct) const {
    Triple excess = speeds(motions);
    if (correct) {
        Triple locks = holds_;
        for (std::size_t row = 0; row < row_count; ++row)
            if (!held_[row]) locks[row] = 0;
        excess = plus(plus(excess, corrections(correction_rate_)), times(give_, locks));
    }
    return minus({}, excess);
}

void JointConstraint::hold(Motions& motions, const Triple& impulses) {
    holds_ = plus(holds_, impulses);
    apply(motions, impulses);
}

Triple JointConstraint::speeds(const Motions& motions) const {
    const Twist& a = motions.velocities[a_.body];
    const Twist& b = motions.velocities[b_.body];
    Triple speeds{};
    for (std::size_t row = 0; row < row_count; ++row)
        speeds[row] = widen(dot(rows_[row].direction, b.linear - a.linear)) +
                      widen(rows_[row].lever_b) * widen(b.angular) - widen(rows_[row].lever_a) * widen(a.angular);
    return speeds;
}

Triple JointConstraint::impulses() const {
    return {holds_[slide_row] + slide_.sum(), holds_[cross_row], holds_[turn_row] + turn_.sum()};
}

void JointConstraint::apply(Motions& motions, const Triple& impulses) const {
    Vec2 linear;
    double angular_a = 0;
    double angular_b = 0;
    for (std::size_t row = 0; row < row_count; ++row) {
        linear += rows_[row].direction * static_cast<float>(impulses[row]);
        angular_a += widen(rows_[row].lever_a) * impulses[row];
        angular_b += widen(rows_[row].lever_b) * impulses[row];
    }
    // An overflow must not reach the ground, which everything shares.
    const Vec2 angular{static_cast<float>(angular_a), static_cast<float>(angular_b)};
    if (!is_finite(linear) || !is_finite(angular)) return;
    motions.push(a_.body, -linear, -angular.x * a_.turn_share);
    motions.push(b_.body, linear, angular.y * b_.turn_share);
}

void JointConstraint::warm_start(Motions& motions) {
    if (plan_.tie == Tie::Length) holds_[cross_row] = 0;
    apply(motions, impulses());
}

void JointConstraint::end_substep() {
    const Triple all = impulses();
    for (const std::size_t row : {slide_row, cross_row})
        total_impulse_ += rows_[row].direction * static_cast<float>(all[row]);
    total_angular_impulse_ += static_cast<float>(all[turn_row]);
    elapsed_ += substep_;
    softness_ = math::max(0.0F, softness_ - substep_ / stiffening_seconds);
}

JointState JointConstraint::state() const {
    if (elapsed_ == 0 && !is_displaced()) return last_;
    JointState state = last_;
    state.point_a = a_.origin + a_.anchor + a_.moved;
    state.point_b = b_.origin + b_.anchor + b_.moved;
    state.length = length(gap_);
    state.translation = plan_.tie == Tie::Line ? rows_[slide_row].position : 0;
    state.angle = rows_[turn_row].position;
    if (elapsed_ == 0) return state;

    state.force = total_impulse_ / elapsed_;
    state.torque = total_angular_impulse_ / elapsed_;
    state.softness = softness_;
    std::size_t slot = 0;
    for (const double impulse : {holds_[0], holds_[1], holds_[2], slide_.spring, slide_.motor, slide_.lower,
                                 slide_.upper, turn_.spring, turn_.motor, turn_.lower, turn_.upper})
        state.warm_start[slot++] = static_cast<float>(impulse / widen(substep_));
    return state;
}

} // namespace weft::detail::physics
