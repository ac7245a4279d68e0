#include <weft/draw/particles.hpp>

#include <weft/core/error.hpp>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>

namespace {

using testing::HasSubstr, testing::ThrowsMessage;
using weft::Color, weft::Particle, weft::ParticleEmitter, weft::Particles, weft::ParticleStyle, weft::Vec2;

constexpr weft::Entity torch = weft::Entity::from_parts(3, 1);

std::vector<Particle> all_of(const Particles& particles) {
    std::vector<Particle> found;
    particles.each([&](const Particle& particle) { found.push_back(particle); });
    return found;
}

void run_frame(Particles& particles, const ParticleEmitter& emitter, float dt, const weft::EmitterPlace& place = {}) {
    particles.update(dt);
    particles.emit(torch, emitter, place);
}

template <class Key, class Read>
double blend_of(const std::vector<Key>& keys, double life, Read read) {
    const double along = life * static_cast<double>(keys.size() - 1);
    const auto key = static_cast<std::size_t>(along);
    return std::lerp(read(keys[key]), read(keys[std::min(key + 1, keys.size() - 1)]), along - std::floor(along));
}

/// Runs a burst beside a plain model that has one struct for each particle.
void compare_with_scalar_model(const ParticleStyle& style, int count) {
    constexpr float dt = 1.0F / 32;
    Particles particles;
    particles.burst(style, {10, 20}, count);
    const std::vector<Particle> born = all_of(particles);
    particles.update(dt);
    const std::vector<Particle> aged = all_of(particles);
    ASSERT_EQ(std::ssize(born), count);
    ASSERT_EQ(std::ssize(aged), count);

    for (int frame = 1; frame <= 20; ++frame, particles.update(dt)) {
        const double time = frame * double{dt};
        const double drag = style.drag;
        const auto travelled = [&](double speed, double gravity) {
            return gravity / drag * time + (speed - gravity / drag) * (1 - std::exp(-drag * time)) / drag;
        };
        const std::vector<Particle> found = all_of(particles);
        std::size_t next = 0;
        for (std::size_t index = 0; index < born.size(); ++index) {
            const Particle& start = born[index];
            const double life = frame * double{aged[index].life};
            if (life >= 1) continue;
            ASSERT_LT(next, found.size());
            const Particle& now = found[next++];
            ASSERT_NEAR(now.life, life, 1e-5);
            ASSERT_NEAR(now.position.x, start.position.x + travelled(start.velocity.x, style.gravity.x), 1e-2);
            ASSERT_NEAR(now.position.y, start.position.y + travelled(start.velocity.y, style.gravity.y), 1e-2);
            ASSERT_NEAR(now.rotation, start.rotation + frame * double{aged[index].rotation - start.rotation}, 1e-3);
            const double size = blend_of(style.sizes, life, [](float key) { return double{key}; });
            ASSERT_NEAR(now.size, size * start.size / style.sizes[0], 1e-3);
            for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
                const auto read = [&](Color key) { return static_cast<double>(key.*channel); };
                ASSERT_NEAR(now.color.*channel, blend_of(style.colors, life, read), 0.51);
            }
        }
        ASSERT_EQ(next, found.size());
    }
    EXPECT_EQ(particles.count(), 0);
}

void check_a_crowd_that_outgrows_the_caches() {
    Particles particles;
    particles.burst({.speed = {8}, .angle = {0}, .colors = {{0, 0, 0, 0}, {40, 80, 120, 160}}, .sizes = {0, 8}}, {},
                    500'003);
    particles.update(0.25F);
    int right = 0;
    particles.each([&](const Particle& particle) {
        if (particle.position.x == 2 && particle.size == 2 && particle.color == Color{10, 20, 30, 40}) ++right;
    });
    EXPECT_EQ(right, 500'003);
}

TEST(Particles, EveryInstructionSetAgreesWithAScalarModelAndKeepsTheOrder) {
    const ParticleStyle plain{.lifetime = {0.05F, 0.6F},
                              .speed = {20, 300},
                              .gravity = {-40, 200},
                              .drag = 2,
                              .colors = {{255, 0, 9, 200}},
                              .sizes = {8, 2}};
    ParticleStyle full = plain;
    full.colors = {{255, 0, 10, 0}, {0, 255, 90, 255}, {30, 7, 255, 255}, {255, 255, 0, 3}};
    full.sizes = {3, 20, 0};
    full.scale = {0.5F, 2};
    full.rotation = {0, 3};
    full.spin = {-5, 5};

    // As if the processor had each set that it has, and nothing better.
    for (std::int64_t sets = hwy::SupportedTargets(); sets != 0; sets &= sets - 1) {
        SCOPED_TRACE(hwy::TargetName(sets & -sets));
        hwy::SetSupportedTargetsForTest(sets);
        hwy::GetChosenTarget().Update(sets);
        for (const int count : {1, 3, 4, 7, 8, 9, 17, 203}) {
            compare_with_scalar_model(plain, count);
            compare_with_scalar_model(full, count);
        }
        check_a_crowd_that_outgrows_the_caches();
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Particles, StartWithinTheirRangesAndFillThem) {
    Particles particles;
    particles.burst({.lifetime = {1, 2}, .speed = {10, 20}, .angle = {-0.5F, 0.5F}, .area = {40, 0}}, {100, 100}, 1000,
                    {.rotation = weft::math::pi / 2, .velocity = {7, 0}});
    std::vector<float> speeds;
    std::vector<float> angles;
    std::vector<float> heights;
    for (const Particle& particle : all_of(particles)) {
        speeds.push_back(length(particle.velocity - Vec2{7, 0}));
        angles.push_back(angle_of(particle.velocity - Vec2{7, 0}) - weft::math::pi / 2);
        heights.push_back(particle.position.y);
        ASSERT_NEAR(particle.position.x, 100, 1e-3);
    }
    const auto expect_span = [](const std::vector<float>& values, float low, float high) {
        EXPECT_NEAR(std::ranges::min(values), low, (high - low) / 100);
        EXPECT_NEAR(std::ranges::max(values), high, (high - low) / 100);
    };
    expect_span(speeds, 10, 20);
    expect_span(angles, -0.5F, 0.5F);
    expect_span(heights, 80, 120);

    particles.update(0.99F);
    EXPECT_EQ(particles.count(), 1000);
    particles.update(0.51F);
    EXPECT_NEAR(static_cast<double>(particles.count()), 500, 60);
    particles.update(0.51F);
    EXPECT_EQ(particles.count(), 0);
}

TEST(Particles, AMovingEmitterLeavesTheSameTrailAtAnyFrameRate) {
    const ParticleEmitter emitter{.style = {.lifetime = {5}, .speed = {30}, .angle = {0}, .gravity = {0, 100}},
                                  .rate = 50};
    for (const int rate : {4, 60, 240}) {
        Particles particles;
        for (int frame = 0; frame <= rate; ++frame) {
            const float x = 500 * static_cast<float>(frame) / static_cast<float>(rate);
            run_frame(particles, emitter, 1 / static_cast<float>(rate), {.transform = {{x, 0}}});
        }
        const std::vector<Particle> trail = all_of(particles);
        ASSERT_EQ(trail.size(), 50) << rate;
        for (std::size_t index = 0; index < trail.size(); ++index) {
            const double born = static_cast<double>(index + 1) / 50;
            EXPECT_NEAR(trail[index].position.x, 500 * born + 30 * (1 - born), 0.01) << rate;
            EXPECT_NEAR(trail[index].position.y, 50 * (1 - born) * (1 - born), 0.01) << rate;
        }
    }
}

TEST(Particles, OnesBornLongAfterTheFirstMoveTheSameUnderAnyDrag) {
    for (const float drag : {0.01F, 3.0F, 200.0F, 1e6F}) {
        const ParticleEmitter emitter{
            .style = {.lifetime = {2}, .speed = {300}, .angle = {0}, .gravity = {0, 100}, .drag = drag}, .rate = 37};
        Particles particles;
        for (int frame = 0; frame < 500; ++frame) run_frame(particles, emitter, frame % 3 == 0 ? 0.03F : 0.007F);
        ASSERT_EQ(particles.count(), 74);
        for (const Particle& particle : all_of(particles)) {
            const double age = 2 * double{particle.life};
            const double carried = -std::expm1(-drag * age) / drag;
            ASSERT_NEAR(particle.position.x, 300 * carried, 0.01) << drag;
            ASSERT_NEAR(particle.position.y, 100 * (age - carried) / drag, 0.01) << drag;
        }
    }
}

TEST(Particles, ATeleportLeavesNoTrail) {
    const ParticleEmitter emitter{.style = {.speed = {0}}, .rate = 100};
    Particles particles;
    run_frame(particles, emitter, 0.1F);
    run_frame(particles, emitter, 0.1F, {.transform = {.position = {500, 0}, .teleports = 1}});
    ASSERT_EQ(particles.count(), 10);
    for (const Particle& particle : all_of(particles)) EXPECT_EQ(particle.position.x, 500);
}

TEST(Particles, BurstsComeOnTimeAndStartAfreshWithTheSwitch) {
    ParticleEmitter emitter{.style = {.lifetime = {100}},
                            .bursts = {{.count = 100}, {.count = 1, .time = 0.2F, .every = 0.3F}}};
    Particles particles;
    const auto counts_over = [&](int frames) {
        std::vector<std::size_t> counts;
        for (int frame = 0; frame < frames; ++frame) {
            run_frame(particles, emitter, 0.1F);
            counts.push_back(particles.count(torch));
        }
        return counts;
    };
    EXPECT_THAT(counts_over(7), testing::ElementsAre(100, 100, 101, 101, 101, 102, 102));
    emitter.emitting = false;
    EXPECT_THAT(counts_over(5), testing::Each(102));
    emitter.emitting = true;
    EXPECT_THAT(counts_over(3), testing::ElementsAre(202, 202, 203));
    run_frame(particles, emitter, 0.95F);
    EXPECT_EQ(particles.count(), 206);
}

TEST(Particles, TheMaximumHoldsWhateverIsAskedFor) {
    ParticleEmitter emitter{.rate = 1e30F, .bursts = {{.count = 2, .every = 1e-30F}}, .max_particles = 25};
    Particles particles;
    for (int frame = 0; frame < 30; ++frame) {
        run_frame(particles, emitter, 0.1F);
        ASSERT_LE(particles.count(), 25);
    }
    EXPECT_EQ(particles.count(), 25);
    emitter.max_particles = 0;
    for (int frame = 0; frame < 11; ++frame) run_frame(particles, emitter, 0.1F);
    EXPECT_EQ(particles.count(), 0);
}

TEST(Particles, ADelayedBurstWaitsAndThenHasTheAgeThatItShould) {
    Particles particles;
    particles.burst({.speed = {100}, .angle = {0}}, {}, 1, {.delay = 0.25F});
    particles.update(0.2F);
    EXPECT_EQ(particles.count(), 0);
    particles.update(0.2F);
    EXPECT_NEAR(all_of(particles).at(0).position.x, 15, 1e-3);

    particles.burst({}, {}, 1, {.delay = 0.1F});
    particles.clear();
    particles.update(0.2F);
    EXPECT_EQ(particles.count(), 0);
}

TEST(Particles, AttachedOnesGoWithTheEmitterAndAMirrorTurnsThemRound) {
    ParticleEmitter emitter{.style = {.speed = {100}, .angle = {0}}, .bursts = {{.count = 1}}, .attached = true};
    Particles particles;
    run_frame(particles, emitter, 0);
    run_frame(particles, emitter, 0.1F, {.transform = {{50, 50}, weft::math::pi / 2, {2, 2}}});
    EXPECT_LT(distance(all_of(particles).at(0).position, {50, 70}), 1e-3);
    EXPECT_EQ(all_of(particles).at(0).size, 8);

    particles.clear();
    emitter.attached = false;
    run_frame(particles, emitter, 0, {.transform = {.scale = {-1, 1}}});
    EXPECT_EQ(all_of(particles).at(0).velocity, (Vec2{-100, 0}));
}

TEST(Particles, ANewStyleReachesTheLivingAndLosesNone) {
    ParticleEmitter emitter{.style = {.speed = {100}, .angle = {0}}, .bursts = {{.count = 20}}};
    Particles particles;
    run_frame(particles, emitter, 0);
    emitter.style.sizes = {9};
    emitter.style.scale = {2, 3};
    emitter.style.spin = {1, 2};
    run_frame(particles, emitter, 0.1F);
    run_frame(particles, emitter, 0.1F);
    ASSERT_EQ(particles.count(), 20);
    for (const Particle& particle : all_of(particles)) {
        EXPECT_EQ(particle.size, 9);
        EXPECT_EQ(particle.rotation, 0);
        EXPECT_NEAR(particle.position.x, 20, 1e-3);
    }
}

TEST(Particles, ABadValueIsRefusedByName) {
    Particles particles;
    EXPECT_THAT([&] { particles.burst({.lifetime = {0, 1}}, {}, 1); },
                ThrowsMessage<weft::Error>(HasSubstr("lifetime is 0, and must be above zero")));
    EXPECT_THAT([&] { particles.burst({.colors = std::vector<Color>(17)}, {}, 1); },
                ThrowsMessage<weft::Error>(HasSubstr("colors has 17 entries, and may have 16")));
    EXPECT_THAT([&] { particles.emit(torch, {.style = {.gravity = {0, NAN}}}, {}); },
                ThrowsMessage<weft::Error>(HasSubstr("ParticleEmitter of 3v1, gravity is")));
    EXPECT_THAT([&] { particles.emit(torch, {.rate = -1}, {}); }, ThrowsMessage<weft::Error>(HasSubstr("rate is -1")));
    EXPECT_THROW(particles.burst({}, {}, -1), weft::Error);
}

} // namespace
