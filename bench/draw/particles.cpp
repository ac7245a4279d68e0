// A million particles that fall, slow down, age, change colour and size, and die, against the loop that one would
// write by hand.

#include "particles.hpp"

#include "harness/contest.hpp"
#include "harness/scorecard.hpp"

#include <weft/core/error.hpp>
#include <weft/draw/particles.hpp>

#include <array>
#include <bit>
#include <cmath>

namespace bench {
namespace {

using weft::Color, weft::Vec2;

constexpr int particle_count = 1'000'000;
/// A power of two, so that both contestants' ages are exact and the same particles die.
constexpr float dt = 1.0F / 64;
/// Enough to take in several of the sweeps in which Weft removes the dead.
constexpr int timed_frames = 64;

/// About one in 250 dies in each frame.
weft::ParticleStyle fountain() {
    return {.lifetime = {1.5F * dt, 4},
            .speed = {50, 400},
            .gravity = {20, 300},
            .drag = 0.5F,
            .colors = {{255, 220, 120, 255}, {200, 40, 10, 0}},
            .sizes = {8, 2}};
}

struct PlainParticle {
    Vec2 position;
    Vec2 velocity;
    float age = 0;
    float life_per_second = 0;
    float size = 0;
    Color color;
};

/// It fills a gap with the last particle, which is quicker than keeping the order as Weft does.
[[gnu::noinline]] void update(std::vector<PlainParticle>& particles, const weft::ParticleStyle& style) {
    const float kept = std::exp(-style.drag * dt);
    const float carried = (1 - kept) / style.drag;
    const Vec2 gained = style.gravity * carried;
    const Vec2 fallen = style.gravity * ((dt - carried) / style.drag);
    const float first_size = style.sizes[0];
    const float growth = style.sizes[1] - first_size;
    const auto floats = [](Color c) {
        return weft::Vec4{static_cast<float>(c.r), static_cast<float>(c.g), static_cast<float>(c.b),
                          static_cast<float>(c.a)};
    };
    const weft::Vec4 first_color = floats(style.colors[0]) + weft::Vec4{0.5F, 0.5F, 0.5F, 0.5F};
    const weft::Vec4 change = floats(style.colors[1]) - floats(style.colors[0]);

    PlainParticle* end = particles.data() + particles.size();
    for (PlainParticle* particle = particles.data(); particle != end;) {
        particle->age += dt;
        const float life = particle->age * particle->life_per_second;
        if (life >= 1) {
            *particle = *--end;
            continue;
        }
        particle->position += particle->velocity * carried + fallen;
        particle->velocity = particle->velocity * kept + gained;
        particle->size = first_size + growth * life;
        const weft::Vec4 color = first_color + change * life;
        particle->color = {static_cast<std::uint8_t>(color.x), static_cast<std::uint8_t>(color.y),
                           static_cast<std::uint8_t>(color.z), static_cast<std::uint8_t>(color.w)};
        ++particle;
    }
    particles.resize(static_cast<std::size_t>(end - particles.data()));
}

/// What a contestant ends with, in any order.
struct ParticleOutcome {
    std::uint64_t lives = 0;
    /// Fused multiplication rounds otherwise, so these are only compared closely.
    std::array<double, 5> sums{};

    template <class AnyParticle>
    void add(const AnyParticle& particle, float life) {
        lives += std::bit_cast<std::uint32_t>(life);
        const std::array values{std::abs(particle.position.x), std::abs(particle.position.y), particle.size,
                                static_cast<float>(particle.color.g), static_cast<float>(particle.color.a)};
        for (std::size_t index = 0; index < sums.size(); ++index) sums[index] += static_cast<double>(values[index]);
    }
};

/// The same every time, and one frame old.
weft::Particles fresh_particles() {
    weft::Particles particles;
    particles.burst(fountain(), {}, particle_count);
    particles.update(dt);
    return particles;
}

Sample time_weft(ParticleOutcome& outcome) {
    weft::Particles particles = fresh_particles();
    const double seconds = seconds_for([&] {
        for (int frame = 0; frame < timed_frames; ++frame) particles.update(dt);
    });
    outcome = {};
    particles.each([&](const weft::Particle& particle) { outcome.add(particle, particle.life); });
    return {seconds / timed_frames, outcome.lives};
}

Sample time_plain(ParticleOutcome& outcome) {
    const weft::ParticleStyle style = fountain();
    std::vector<PlainParticle> particles;
    particles.reserve(particle_count);
    fresh_particles().each([&](const weft::Particle& particle) {
        particles.push_back({particle.position, particle.velocity, dt, particle.life / dt});
    });
    const double seconds = seconds_for([&] {
        for (int frame = 0; frame < timed_frames; ++frame) update(particles, style);
    });
    outcome = {};
    for (const PlainParticle& particle : particles) outcome.add(particle, particle.age * particle.life_per_second);
    return {seconds / timed_frames, outcome.lives};
}

} // namespace

void measure_particles(const Options& options, Scorecard& scorecard) {
    const std::string row = "update 1M particles";
    if (!options.wants(row)) return;
    ParticleOutcome ours;
    ParticleOutcome plain;
    const auto best =
        best_seconds(row, {[&] { return time_weft(ours); }, [&] { return time_plain(plain); }}, options.rounds);
    for (std::size_t index = 0; index < ours.sums.size(); ++index)
        if (!(std::abs(ours.sums[index] / plain.sums[index] - 1) < 1e-4))
            throw weft::Error(row + ": the contestants' results differ");

    const std::vector<std::size_t> widths{19, 8, 20, 19};
    print_heading({"Workload", "Weft, ms", "Array of structs, ms", "Times faster (must)"}, widths);
    print_row(
        {row, figure(*best[0] * 1e3), figure(*best[1] * 1e3), scorecard.ratio_at_least(row, *best[1] / *best[0], 3)},
        widths);
}

} // namespace bench
