#include "solver.hpp"

#include <bit>

namespace weft::detail::physics {
namespace {

constexpr std::size_t bodies_solved_at_once = 512;
constexpr std::size_t blocks_at_once = 8;

/// A contact is an overdamped spring, as stiff as the length of a substep allows: 30 hertz by default.
constexpr float contact_swings_per_substep = 0.125F;
constexpr float contact_damping = 10;

using Floats = float __attribute__((vector_size(16)));

Floats floats_of(const Twist& twist) {
    return std::bit_cast<Floats>(twist);
}

Twist twist_of(Floats floats) {
    return std::bit_cast<Twist>(floats);
}

/// Warm starting gives each body again what its contacts gave it in the last substep. That is its change of velocity
/// since they began, so it takes no pass over the contacts.
void accelerate(Bodies& bodies, std::size_t first, std::size_t end, bool first_substep) {
    Twist* velocities = bodies.motions.velocities.data();
    Twist* carried = bodies.motions.carried.data();
    const Drive* drives = bodies.drives.data();
    for (std::size_t index = first; index < end; ++index) {
        const Floats before = floats_of(velocities[index]);
        const Floats given = first_substep ? floats_of(carried[index]) : floats_of(carried[index]) + before;
        const Floats after = (before + floats_of(drives[index].gain)) * floats_of(drives[index].keep) + given;
        velocities[index] = twist_of(after);
        carried[index] = twist_of(given - after);
    }
}

void shift(Motions& motions, std::size_t first, std::size_t end, float substep) {
    const Twist* velocities = motions.velocities.data();
    Twist* shifts = motions.shifts.data();
    for (std::size_t index = first; index < end; ++index)
        shifts[index] = twist_of(floats_of(shifts[index]) + floats_of(velocities[index]) * substep);
}

} // namespace

void Solver::solve(const Step& step, Bodies& bodies, std::span<TouchRun> runs, JointSolver& joints, Team& team) {
    Motions& motions = bodies.motions;
    const float substep = step.dt / static_cast<float>(step.settings.substeps);
    colour(runs, bodies.size());
    run_colours(Pass::Prepare, step, motions, team);
    joints.prepare(motions, substep);
    for (int left = step.settings.substeps; left > 0; --left) {
        team.each_run(bodies.size(), bodies_solved_at_once, [&](std::size_t first, std::size_t end) {
            accelerate(bodies, first, end, left == step.settings.substeps);
        });
        joints.warm_start(motions);
        joints.solve(motions, true);
        run_colours(Pass::Push, step, motions, team);
        team.each_run(bodies.size(), bodies_solved_at_once,
                      [&](std::size_t first, std::size_t end) { shift(motions, first, end, substep); });
        joints.solve(motions, false);
        run_colours(left > 1 ? Pass::Relax : Pass::Finish, step, motions, team);
    }
    joints.store(step, motions);
}

/// Greedily, in the order of the records, so that the colours follow from the world alone. Anchored contacts come last,
/// so that a wall has the last word over a crowd.
void Solver::colour(std::span<TouchRun> runs, std::size_t bodies) {
    for (Colour& colour : colours_) colour.touches.clear();
    used_.assign(bodies, {});
    for (TouchRun& run : runs) {
        for (const Link& link : run.links) {
            std::uint32_t& of_b = used_[link.b][link.anchored];
            std::uint32_t& of_a = link.anchored != 0 ? of_b : used_[link.a][0];
            const std::uint32_t taken = of_a | of_b;
            const std::uint32_t chosen = ~taken & (taken + 1);
            of_a |= chosen;
            of_b |= chosen;
            const auto number = static_cast<std::size_t>(std::countr_one(taken));
            colours_[link.anchored * (colours_of_a_kind + 1) + number].touches.push_back(&run.touches[link.touch]);
        }
    }
    padding_ = {.a = spare_body, .b = spare_body};
    std::size_t blocks = 0;
    for (Colour& colour : colours_) {
        colour.first_block = std::exchange(blocks, blocks + Team::runs_in(colour.touches.size(), block_lanes));
        colour.touches.resize((blocks - colour.first_block) * block_lanes, &padding_);
    }
    blocks_.resize(std::max(blocks_.size(), blocks));
}

void Solver::run_colours(Pass pass, const Step& step, Motions& motions, Team& team) {
    const float substep = step.dt / static_cast<float>(step.settings.substeps);
    const float hertz = contact_swings_per_substep / substep;
    for (std::size_t number = 0; number < colours_.size(); ++number) {
        const Colour& colour = colours_[number];
        if (colour.touches.empty()) continue;
        const bool anchored = number > colours_of_a_kind;
        const ContactBatch whole{
            .blocks = std::span(blocks_).subspan(colour.first_block, colour.touches.size() / block_lanes),
            .touches = colour.touches.data(),
            .anchored = anchored,
            .overlapping = number % (colours_of_a_kind + 1) == colours_of_a_kind,
            .softness = Softness::of(anchored ? 2 * hertz : hertz, contact_damping, substep),
            .per_substep = 1 / substep,
            .push_speed = step.tolerances.push_speed};
        if (whole.overlapping || whole.blocks.size() < 2 * blocks_at_once) {
            run_pass(pass, whole, motions);
            continue;
        }
        team.each_run(whole.blocks.size(), blocks_at_once, [&](std::size_t first, std::size_t end) {
            ContactBatch some = whole;
            some.blocks = whole.blocks.subspan(first, end - first);
            some.touches += first * block_lanes;
            run_pass(pass, some, motions);
        });
    }
}

} // namespace weft::detail::physics
