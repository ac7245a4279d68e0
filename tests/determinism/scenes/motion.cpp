// Floats: every function of weft::math, Random, vectors, quaternions and matrices. Each result is stored in the world,
// so that an error in its last bit changes the hash.

#include <determinism/scene.hpp>

#include <weft/core/color.hpp>
#include <weft/core/mat.hpp>

#include <array>
#include <bit>

namespace motion {
namespace {

namespace math = weft::math;
using weft::Query, weft::Random, weft::Time, weft::Vec2, weft::Vec3;

/// The functions of one number, at arguments that are drawn afresh in each tick.
struct Probe {
    Random dice;
    std::array<float, 26> results{};
    std::array<int, 4> wholes{};
    double precise = 0;
};

struct Boat {
    Vec2 position;
    Vec2 velocity;
    float heading = 0;
    Vec2 local_goal;
    weft::Rect bounds;
    weft::Color color;
};

struct Satellite {
    weft::DVec3 position;
    weft::DVec3 velocity;
    weft::Quat facing;
    Vec3 spin;
    weft::Mat4 unproject;
    Vec3 on_screen;
    weft::Vec4 ray;
    float volume = 0;
    weft::IVec3 cell;
};

/// Small enough for its loop to be vectorised.
struct Spring {
    float position = 0;
    float velocity = 0;
};

/// Multiplied as complex numbers are, which processors have fused instructions for.
struct Phasor {
    Vec2 value;
    Vec2 step;
};

struct Energy {
    float total = 0;
    float fading = 1e-30F; ///< Passes through the subnormal numbers.
};

void populate(weft::World& world) {
    auto& random = world.resource<Random>();
    for (int count = 0; count < 64; ++count) {
        world.spawn(Probe{.dice = random.fork()});
        const Vec2 position = random.in_circle(300);
        world.spawn(Boat{.position = position, .velocity = random.direction() * 90});
        const Vec3 up = random.direction3();
        const Vec3 spin = random.direction3();
        const double height = random.range(7e6, 9e6);
        world.spawn(Satellite{.position = to_dvec3(up) * height,
                              .velocity = to_dvec3(normalize(cross(up, spin))) * 7000,
                              .facing = weft::Quat::looking(up),
                              .spin = spin});
    }
    // An odd number leaves a remainder at every vector width.
    for (int count = 0; count < 331; ++count) {
        const float stretch = random.range(-5.0F, 5.0F);
        world.spawn(Spring{stretch}, Phasor{random.direction(), weft::direction(stretch)});
    }
}

/// Ordinary numbers, the edges, and any bits at all: huge, subnormal or NaN.
float draw_argument(Random& dice) {
    static constexpr std::array edges{0.0F, -0.0F, 1.0F, -1.0F, 0.5F, 2.5F, math::pi, 0x1p31F, math::infinity};
    switch (dice.below(4)) {
    case 0: return dice.range(-1.0F, 1.0F);
    case 1: return dice.range(-90.0F, 90.0F);
    case 2: return dice.pick(edges);
    default: return std::bit_cast<float>(static_cast<std::uint32_t>(dice.next()));
    }
}

void sample(Query<Probe> probes) {
    for (auto [entity, probe] : probes) {
        const float x = draw_argument(probe.dice);
        const float y = draw_argument(probe.dice);
        const float t = probe.dice.unit();
        const math::SinCos turn = math::sin_cos(y);
        // clang-format off
        probe.results = {
            math::sin(x), math::cos(x), math::tan(x), turn.sin, turn.cos, math::asin(x), math::acos(x), math::atan(x),
            math::atan2(y, x), math::wrap_angle(x), math::exp(x), math::log(x), math::log2(y), math::pow(x, y),
            math::mod(x, y), math::sqrt(x), math::floor(x), math::ceil(x), math::round(x), math::lerp(x, y, t),
            math::smoothstep(x, y, t), math::move_towards(x, y, t), math::lerp_angle(x, y, t),
            math::degrees(math::radians(x)), (math::min)(x, y), (math::max)(x, y)};
        // clang-format on
        probe.wholes = {math::to_int(x), math::floor_to_int(x), math::round_to_int(y), probe.dice.range(-9, 1000)};
        probe.precise = math::round(math::sqrt(math::abs(static_cast<double>(x))) * 1e9) + static_cast<double>(y) / 3;
    }
}

void sail(Query<Boat> boats, const Time& time) {
    const weft::Rect sea = weft::Rect::centered({}, {640, 480});
    const Vec2 goal = weft::direction(static_cast<float>(time.seconds()) * 3) * 400;
    boats.each([&](Boat& boat) {
        boat.heading = math::lerp_angle(boat.heading, angle_of(goal - boat.position), 0.1F);
        boat.velocity = clamp_length(boat.velocity + rotate(Vec2{900, 40}, boat.heading) * time.dt, 350);
        boat.position = move_towards(boat.position + boat.velocity * time.dt, goal, 0.3F);
        if (!sea.contains(boat.position)) {
            boat.velocity = bounce(boat.velocity, normalize(sea.clamp(boat.position) - boat.position));
            boat.position = lerp(sea.clamp(boat.position), sea.center(), 0.01F);
        }
        const weft::Affine2 hull =
            weft::Affine2::from_parts(boat.position, boat.heading, {2, 0.7F}) * weft::Affine2::rotation(0.2F);
        boat.local_goal = inverse(hull).transform_point(goal) * determinant(hull);
        boat.bounds = enclosing(hull.transform_bounds({{-4, -4}, {8, 8}}), intersection(boat.bounds.grown(-1), sea));
        boat.color = lerp(boat.color, weft::Color::from_hsv(boat.heading, 0.8F, 0.9F), 0.3F).faded(0.99F);
    });
}

void orbit(Query<Satellite> satellites, const Time& time) {
    using weft::Mat4, weft::Quat;
    const Mat4 camera = Mat4::perspective(1.1F, 16.0F / 9, 0.1F, 500) * Mat4::look_at({3, 9, 20}, {});
    satellites.each([&](Satellite& body) {
        body.velocity -= normalize(body.position) * (3.986e14 / length_squared(body.position) * 10);
        body.position += body.velocity * 10;
        const Vec3 down = -to_vec3(normalize(body.position));
        const Quat tumbled = normalize(Quat::from_axis_angle(body.spin, 4 * time.dt) * body.facing);
        body.facing = slerp(tumbled, Quat::between({0, 0, -1}, down), 0.05F);
        body.spin = clamp_length(rotate(body.spin, inverse(Quat::from_euler(down.x, down.y, down.z))) + down, 2);
        const Mat4 model = camera * Mat4::from_parts(down * 8, body.facing, {1, 2, 3});
        body.unproject = inverse(model);
        body.on_screen = model.transform_point(bounce(body.spin, down));
        body.ray = normalize(transpose(model) * weft::Vec4{down.x, down.y, down.z, 1});
        body.volume = determinant(model);
        body.cell = floor_to_int(body.position / 16);
    });
}

void oscillate(Query<Spring, Phasor> query, const Time& time, Energy& energy) {
    query.each_batch([dt = time.dt](std::span<Spring> springs, std::span<Phasor> phasors) {
        for (Spring& spring : springs) {
            spring.velocity += (spring.position * -40 - spring.velocity * 0.1F) * dt;
            spring.position += spring.velocity * dt;
        }
        for (auto& [value, step] : phasors)
            value = {value.x * step.x - value.y * step.y, value.x * step.y + value.y * step.x};
    });
    // A sum whose order a compiler must not change.
    float total = 0;
    query.each([&](const Spring& spring, const Phasor& phasor) { total += spring.velocity * phasor.value.x; });
    energy = {total, energy.fading * 0.7F};
}

void build(weft::Simulation& simulation) {
    simulation.world().insert_resource(Energy{});
    simulation.add_system<populate>(weft::Phase::Start);
    simulation.add_system<sample>(weft::Phase::Update);
    simulation.add_system<sail>(weft::Phase::Update);
    simulation.add_system<orbit>(weft::Phase::Update);
    simulation.add_system<oscillate>(weft::Phase::Update);
}

const determinism::Registration registration({.name = "motion", .build = build});

} // namespace
} // namespace motion
