// Verlet integration with links that move their particles (Jakobsen, "Advanced Character Physics", 2001), in many short
// steps of one pass each (Macklin and others, "Small Steps in Physics Simulation", 2019).

#include "places.hpp"
#include "ranges.hpp"
#include "verlet_contacts.hpp"
#include "verlet_tears.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/world.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>

namespace weft::detail::physics {
namespace {

constexpr float least_mass = 1e-9F;

bool is_amount(float value) {
    return value >= 0 && value <= max_coordinate;
}

/// Each flaw follows "its Verlet ".
std::string flaw_of_settings(const Verlet& verlet) {
    if (!in_range({verlet.gravity_scale, 0}) || !in_range(verlet.acceleration) || !in_range(verlet.wind))
        return "has a gravity_scale, acceleration or wind that is NaN or beyond a billion";
    if (!is_amount(verlet.damping) || !is_amount(verlet.hertz) || !is_amount(verlet.radius) ||
        !is_amount(verlet.friction))
        return "needs a damping, hertz, radius and friction from 0 to a billion";
    if (verlet.pass_rate < 1 || verlet.pass_rate > Verlet::max_pass_rate)
        return concat("needs a pass_rate from 1 to ", Verlet::max_pass_rate);
    if (verlet.tear_ratio != 0 && !(verlet.tear_ratio > 1)) return "needs a tear_ratio above 1, or 0 never to tear";
    return {};
}

std::string flaw_of_web(const Verlet& verlet) {
    const std::size_t count = verlet.particles.size();
    for (std::size_t index = 0; index < count; ++index) {
        const VerletParticle& particle = verlet.particles[index];
        if (!in_range(particle.position) || !in_range(particle.velocity))
            return concat("has a position or velocity that is NaN or beyond a billion, at particle ", index);
        if (!(particle.mass >= least_mass && particle.mass <= max_coordinate))
            return concat("needs a mass from a billionth to a billion at particle ", index,
                          "; pin it to hold it still");
    }
    for (std::size_t index = 0; index < verlet.links.size(); ++index) {
        const VerletLink& link = verlet.links[index];
        if (link.a >= count || link.b >= count)
            return concat("has no particle ", math::max(link.a, link.b), ", which link ", index, " names");
        if (link.a == link.b) return concat("joins a particle to itself, at link ", index);
        if (!is_amount(link.length)) return concat("needs a length from 0 to a billion at link ", index);
    }
    for (std::size_t index = 0; index < verlet.pins.size(); ++index)
        if (verlet.pins[index].particle >= count)
            return concat("has no particle ", verlet.pins[index].particle, ", which pin ", index, " names");
    return {};
}

/// Holds only spare memory between calls.
class VerletSolver {
public:
    void move(const Step& step, const Layout& layout, Entity entity, Verlet& verlet) {
        places_.forget();
        std::string flaw = flaw_of_settings(verlet);
        if (flaw.empty()) flaw = flaw_of_web(verlet);
        if (flaw.empty() && verlet.local) flaw = put_in_world(step.world, entity, verlet);
        if (flaw.empty()) flaw = read(step.world, verlet);
        if (!flaw.empty()) return step.faults.report(entity, concat("its Verlet ", flaw));

        const int passes = math::max(1, math::round_to_int(step.dt * static_cast<float>(verlet.pass_rate)));
        const float pass = step.dt / static_cast<float>(passes);
        contacts_.begin(step, layout, entity, verlet, pass);
        for (int done = 1; done <= passes; ++done) {
            const float fraction = static_cast<float>(done) / static_cast<float>(passes);
            advance(step, verlet, pass);
            for (const Pull& pull : pulls_) beads_[pull.particle].shift = pull.shift * fraction;
            hold_links(verlet, pass);
            for (std::size_t index = 0; index < beads_.size(); ++index)
                if (beads_[index].weight > 0) contacts_.settle(index, beads_[index], step.dt * fraction);
            tears_.watch(verlet, beads_, done == 1);
        }
        tears_.tear(step.world, entity, verlet, beads_);
        write(step, verlet);
    }

private:
    /// Where a pin takes its particle in this step.
    struct Pull {
        std::uint32_t particle = 0;
        Vec2 target;
        Vec2 shift;
    };

    std::string put_in_world(const World& world, Entity entity, Verlet& verlet) {
        const Transform place = places_.of(world, entity).transform;
        const auto fits = [&](const VerletParticle& particle) { return in_range(place.apply(particle.position)); };
        if (!std::ranges::all_of(verlet.particles, fits))
            return "is local to a Transform that is NaN or beyond a billion";
        for (VerletLink& link : verlet.links) {
            const Vec2 span = verlet.particles[link.b].position - verlet.particles[link.a].position;
            if (span != Vec2{}) link.length *= length(span * place.scale) / length(span);
        }
        for (VerletParticle& particle : verlet.particles) {
            particle.position = place.apply(particle.position);
            particle.velocity = rotate(particle.velocity * place.scale, place.rotation);
        }
        for (VerletPin& pin : verlet.pins)
            if (!pin.entity) pin.point = place.apply(pin.point);
        verlet.local = false;
        return flaw_of_web(verlet);
    }

    std::string read(const World& world, const Verlet& verlet) {
        beads_.clear();
        for (const VerletParticle& particle : verlet.particles)
            beads_.push_back({.start = particle.position, .velocity = particle.velocity, .weight = 1 / particle.mass});
        pulls_.clear();
        for (const VerletPin& pin : verlet.pins) {
            Vec2 target = pin.point;
            if (pin.entity) {
                if (!world.has<Transform>(pin.entity) || world.has<Disabled>(pin.entity))
                    return concat("is pinned to entity ", to_string(pin.entity),
                                  ", which is gone, is disabled or has no Transform; remove the pin");
                target = places_.of(world, pin.entity).transform.apply(pin.point);
            }
            if (!in_range(target))
                return concat("pins particle ", pin.particle, " to a point that is NaN or beyond a billion");
            Bead& bead = beads_[pin.particle];
            bead.weight = 0;
            pulls_.push_back({pin.particle, target, target - bead.start});
        }
        return {};
    }

    void advance(const Step& step, const Verlet& verlet, float pass) {
        const Vec2 gain = (step.settings.gravity * verlet.gravity_scale + verlet.acceleration) * pass;
        const float lost = 1 - math::exp(-verlet.damping * pass);
        for (Bead& bead : beads_) {
            bead.velocity += gain + (verlet.wind - bead.velocity) * lost;
            bead.velocity = clamp_length(bead.velocity, step.tolerances.max_speed);
            bead.previous = bead.shift;
            bead.shift += bead.velocity * pass;
        }
    }

    void hold_links(const Verlet& verlet, float pass) {
        // This much of its error is what an implicit step takes from a spring.
        const float turn = math::tau * verlet.hertz * pass;
        const float stiffness = verlet.hertz == 0 ? 1 : turn * turn / (1 + turn * turn);
        for (const VerletLink& link : verlet.links) {
            Bead& a = beads_[link.a];
            Bead& b = beads_[link.b];
            const Vec2 span = span_of(link, beads_);
            const float size = length(span);
            const float divisor = size * (a.weight + b.weight);
            if (divisor == 0) continue;
            const Vec2 pull = span * (stiffness * (size - link.length)) / divisor;
            a.shift += pull * a.weight;
            b.shift -= pull * b.weight;
        }
    }

    void write(const Step& step, Verlet& verlet) const {
        const float fastest = step.tolerances.max_speed;
        for (std::size_t index = 0; index < beads_.size(); ++index) {
            verlet.particles[index].position = beads_[index].start + beads_[index].shift;
            verlet.particles[index].velocity = clamp_length(beads_[index].velocity, fastest);
        }
        for (const Pull& pull : pulls_) {
            verlet.particles[pull.particle].position = pull.target;
            verlet.particles[pull.particle].velocity = clamp_length(pull.shift / step.dt, fastest);
        }
    }

    std::vector<Bead> beads_;
    std::vector<Pull> pulls_;
    Places places_;
    VerletContacts contacts_;
    VerletTears tears_;
};

} // namespace

void move_particles(const Step& step, const Layout& layout) {
    thread_local VerletSolver solver;
    step.world.query<Verlet, Without<Paused>>().each(
        [&](Entity entity, Verlet& verlet) { solver.move(step, layout, entity, verlet); });
}

} // namespace weft::detail::physics
