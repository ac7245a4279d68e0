#pragma once

// One joint as three rows: two that slide and one that turns. The locked rows are solved together and exactly. A spring,
// motor or limit on another row moves the bodies only in ways that the locked rows allow, so it feels the true inertia
// (of a door about its hinge, not about its centre), and does not have to be iterated against them.
//
// Soft constraints and the relaxing pass are from Erin Catto's "Soft Constraints" (GDC 2011) and "Solver2D" (2024).

#include "joint_plan.hpp"
#include "joint_solver.hpp"

namespace weft::detail::physics {

class JointConstraint {
public:
    /// The ends must be complete, and the plan sound.
    JointConstraint(const JointPlan& plan, const JointEnds& ends, const JointEnd& a, const JointEnd& b,
                    const JointState& last);

    /// Returns whether either body can move. If not, only `state` may be called.
    bool prepare(const Motions& motions, float substep);
    /// Follows the bodies to where they have shifted.
    void measure(const Motions& motions);
    void warm_start(Motions& motions) const;
    void solve(Motions& motions, bool correct);
    void end_substep();

    [[nodiscard]] JointState state() const;

private:
    static constexpr std::size_t slide_row = 0;
    static constexpr std::size_t cross_row = 1;
    static constexpr std::size_t turn_row = 2;
    static constexpr std::size_t row_count = 3;

    // Doubles, since a small body on a long arm makes the rows nearly dependent.
    using PerRow = std::array<double, row_count>;

    struct End {
        BodyIndex body = ground;
        Vec2 origin; ///< Of its entity, as the step begins.
        Vec2 anchor; ///< From there, along the world's axes.
        Vec2 arm;   ///< The same from the centre of mass.
        Vec2 moved; ///< How far the anchor has gone since.
    };

    /// Its speed is `dot(direction, b.linear - a.linear) + lever_b * b.angular - lever_a * a.angular`.
    struct Row {
        Vec2 direction;
        float lever_a = 0;
        float lever_b = 0;
        float position = 0;
        float target = 0;
        bool locked = false;
        bool held = false; ///< Locked, and the bodies can move that way.
    };

    /// The impulses of a freedom in this substep.
    struct Efforts {
        double spring = 0;
        double motor = 0;
        double lower = 0;
        double upper = 0;

        [[nodiscard]] double sum() const { return spring + motor + lower - upper; }
    };

    void invert(const Inertia& a, const Inertia& b);
    [[nodiscard]] PerRow impulses() const;
    void apply(Motions& motions, const PerRow& impulses) const;
    /// Each returns the impulse that it adds.
    double solve_freedom(const Freedom& freedom, std::size_t row, Efforts& efforts, double speed, bool correct) const;
    std::array<double, 2> solve_point_spring(const PerRow& speeds);

    JointPlan plan_;
    End a_;
    End b_;
    Vec2 first_gap_;
    Vec2 first_axis_;
    float first_angle_ = 0;
    JointState last_;

    float substep_ = 0;
    Softness stiff_;
    double inverse_mass_ = 0; ///< Of the two together.

    Vec2 gap_; ///< From one anchor to the other.
    std::array<Row, row_count> rows_;
    /// The rows' inverse mass, swept on those that are held (Goodnight, "A Tutorial on the SWEEP Operator", 1979).
    /// Between held rows it is minus their mass. From a held row to another it is how much of an impulse on that one
    /// the held row has to undo. Between the others it is the inverse mass that is left.
    std::array<PerRow, row_count> swept_{};

    PerRow holds_{}; ///< The impulses of locked rows, or of the point's spring.
    Efforts slide_;
    Efforts turn_;

    Vec2 total_impulse_;
    float total_angular_impulse_ = 0;
    float elapsed_ = 0;
};

} // namespace weft::detail::physics
