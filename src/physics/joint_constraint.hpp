#pragma once

// One joint as three rows: two that slide and one that turns. The locked rows are solved together and exactly. A
// spring, motor or limit on another row moves the bodies only in ways that the locked rows allow, so it feels the true
// inertia (of a door about its hinge, not about its centre), and does not have to be iterated against them.
//
// Soft constraints and the relaxing pass are from Erin Catto's "Soft Constraints" (GDC 2011) and "Solver2D" (2024).

#include "joint_matrix.hpp"
#include "joint_plan.hpp"
#include "joint_solver.hpp"

namespace weft::detail::physics {

class JointConstraint {
public:
    /// The ends must be complete, and the plan sound.
    JointConstraint(const JointPlan& plan, const JointEnds& ends, const JointEnd& a, const JointEnd& b,
                    const JointState& last, float metre);

    /// Whether an end is not where the last step left it, as when the game moves a post.
    [[nodiscard]] bool is_displaced() const;

    /// Returns whether either body can move. If not, only `state` may be called.
    bool prepare(const Motions& motions, float substep);
    /// Follows the bodies to where they have shifted. `weigh` must come next.
    void measure(const Motions& motions);
    /// Each body turns by only its share of the joint's torque. A contact feels only the mass of the body that it
    /// touches, and would shake against an exact joint, so the joints of such a body are soft.
    void weigh(const Motions& motions, std::array<float, 2> turn_shares, bool touched);
    void warm_start(Motions& motions);
    /// Springs, motors and limits, and the locked rows too if it is `alone`.
    void solve(Motions& motions, bool correct, bool alone);
    void end_substep();

    [[nodiscard]] JointState state() const;

    // For solving its locked rows together with those of other joints. Side 0 is `a`, and side 1 is `b`.

    [[nodiscard]] BodyIndex body(std::size_t side) const { return side == 0 ? a_.body : b_.body; }
    [[nodiscard]] bool has_locks() const;
    /// Its impulse times its arm: how hard it pulls that body into line.
    [[nodiscard]] float strain(std::size_t side) const;
    [[nodiscard]] Choice rows_in_forest() const;
    /// What that body's velocity adds to the speed of each row.
    [[nodiscard]] Matrix rows_for(std::size_t side) const;
    /// The speed by which the rows yield to an impulse.
    [[nodiscard]] const Matrix& give() const { return give_; }
    /// The change that each row's speed needs.
    [[nodiscard]] Triple wanted(const Motions& motions, bool correct) const;
    void hold(Motions& motions, const Triple& impulses);

private:
    static constexpr std::size_t slide_row = 0;
    static constexpr std::size_t cross_row = 1;
    static constexpr std::size_t turn_row = 2;
    static constexpr std::size_t row_count = 3;

    struct End {
        BodyIndex body = ground;
        Vec2 origin; ///< Of its entity, as the step begins.
        Vec2 anchor; ///< From there, along the world's axes.
        Vec2 arm;    ///< The same from the centre of mass.
        Vec2 moved;  ///< How far the anchor has gone since.
        float turn_share = 1;
    };

    /// Its speed is `dot(direction, b.linear - a.linear) + lever_b * b.angular - lever_a * a.angular`.
    struct Row {
        Vec2 direction;
        float lever_a = 0;
        float lever_b = 0;
        float position = 0;
        float target = 0;
    };

    /// The impulses of a freedom in this substep.
    struct Efforts {
        double spring = 0;
        double motor = 0;
        double lower = 0;
        double upper = 0;

        [[nodiscard]] double sum() const { return spring + motor + lower - upper; }
    };

    [[nodiscard]] Triple speeds(const Motions& motions) const;
    /// The speed at which each held row undoes its error.
    [[nodiscard]] Triple corrections(float rate) const;
    [[nodiscard]] Triple impulses() const;
    void apply(Motions& motions, const Triple& impulses) const;
    /// Each returns the impulse that it adds.
    double solve_freedom(const Freedom& freedom, std::size_t row, Efforts& efforts, double speed, bool correct) const;
    std::array<double, 2> solve_point_spring(const Triple& speeds);

    JointPlan plan_;
    End a_;
    End b_;
    Vec2 first_gap_;
    Vec2 first_axis_;
    float first_angle_ = 0;
    JointState last_;
    float metre_;

    float substep_ = 0;
    Softness stiff_;
    double inverse_mass_ = 0; ///< Of the two together.

    Vec2 gap_; ///< From one anchor to the other.
    std::array<Row, row_count> rows_;
    Choice locked_{};
    Choice held_{};         ///< Locked, and the bodies can move that way.
    bool steadied_ = false; ///< A taut rod damps the row across it, as `Linkage` does the turning of a link.
    Matrix swept_{};        ///< The rows' inverse mass, swept on those that are held.
    Matrix give_{};
    float correction_rate_ = 0;
    float softness_ = 0;

    Triple holds_{}; ///< The impulses of locked rows, or of the point's spring.
    Efforts slide_;
    Efforts turn_;

    Vec2 total_impulse_;
    float total_angular_impulse_ = 0;
    float elapsed_ = 0;
};

} // namespace weft::detail::physics
