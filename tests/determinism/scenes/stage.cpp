// Time: a stack of scenes that pause and unload each other, timers, and tweens along every curve.

#include <determinism/scene.hpp>

#include <weft/scene.hpp>

namespace stage {
namespace {

using weft::Commands, weft::Query, weft::Random, weft::Scenes, weft::Timer, weft::Transform;

constexpr int curves = static_cast<int>(weft::Ease::InOutBounce) + 1;

struct Director {
    Timer cue = Timer::every(0.37F);
    weft::Tween<weft::Vec3> crane{
        .to = {3, -7, 0.1F}, .seconds = 1.3F, .ease = weft::Ease::InOutElastic, .repeat = weft::Repeat::PingPong};
    weft::Vec3 camera;
    int cues = 0;
    std::vector<std::size_t> casts; ///< How many were on stage as each act ended.
};

template <class Tween>
Tween draw_timing(Tween tween, int curve, Random& random) {
    tween.ease = static_cast<weft::Ease>(curve % curves);
    tween.seconds = random.range(0.1F, 0.9F);
    tween.repeat = static_cast<weft::Repeat>(random.below(3));
    tween.delay = random.range(0.0F, 0.1F);
    return tween;
}

void raise_curtain(Commands commands, Random& random) {
    for (int curve = 0; curve < curves; ++curve) {
        const weft::Vec2 mark = random.in_circle(300);
        const weft::Entity actor = commands.spawn(Transform{}, Timer::every(random.range(0.01F, 0.6F)));
        commands.add(actor, draw_timing(weft::PositionTween{.from = -mark, .to = mark}, curve, random));
        commands.add(actor, draw_timing(weft::RotationTween{.to = mark.x}, curve + 1, random));
        const weft::Entity prop = commands.spawn(Transform{mark}, weft::Shape::circle(4));
        commands.add(prop, draw_timing(weft::ScaleTween{.from = {1, 1}, .to = mark}, curve, random));
        commands.add(prop, draw_timing(weft::ColorTween{weft::colors::teal, weft::colors::gold}, curve, random));
        commands.set_parent(prop, actor);
        if (random.chance(0.05F)) commands.add(prop, weft::Persistent{.pauses = curve % 2 == 0});
    }
}

void throw_confetti(Commands commands, Query<const Timer, const Transform, weft::Without<weft::Paused>> actors,
                    Random& random) {
    for (auto [entity, timer, transform] : actors)
        for (int count = timer.fired; count > 0; --count)
            commands.spawn(transform, weft::Velocity{random.direction() * 60}, weft::Lifetime{timer.seconds_left()});
}

void count_cast(Query<const Transform> cast, Director& director) {
    director.casts.push_back(cast.count());
}

void direct(Director& director, Scenes& scenes, const weft::Time& time) {
    director.crane.advance(time);
    director.camera = director.crane.value();
    if (director.cue.advance(time) == 0) return;
    switch (director.cues++ % 6) {
    case 0: scenes.push("interval"); break;
    case 1: scenes.pop(); break;
    case 2: scenes.push("encore", {.pause_below = false}); break;
    case 3: scenes.replace("interval"); break;
    case 4: scenes.go_to("encore"); break;
    default: scenes.go_to("act"); break;
    }
}

void build(weft::Simulation& simulation) {
    weft::add_scene_systems(simulation);
    simulation.world().insert_resource(Director{});
    weft::add_scene(simulation, "act").on_load<raise_curtain>().on_update<throw_confetti>().on_unload<count_cast>();
    weft::add_scene(simulation, "interval").on_load<raise_curtain>();
    weft::add_scene(simulation, "encore").on_load<raise_curtain>().on_unload<count_cast>();
    simulation.add_system<direct>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "stage", .build = build, .ticks = 160});

} // namespace
} // namespace stage
