// Threads: systems that overlap, and par_each with spawns, changes and events, over tables of several blocks.

#include <determinism/scene.hpp>

namespace crowd {
namespace {

namespace math = weft::math;
using determinism::Busy, determinism::Work, weft::Entity, weft::Query, weft::Random, weft::Vec2;

struct Walker {
    Vec2 position;
    Random dice;
};

struct Voice {
    float pitch = 1;
};

struct Warmth {
    float degrees = 20;
};

struct Gaze {
    float angle = 0;
};

struct Hurried {};

struct Lost {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int ticks = 0;
};

struct Shout {
    Entity from;
    float pitch = 0;
};

struct Din {
    weft::Hash heard = 0; ///< Follows the order of the shouts.
    float level = 0;
};

void populate(weft::World& world) {
    auto& random = world.resource<Random>();
    for (int count = 0; count < 1500; ++count) {
        const Vec2 position = random.in_circle(100);
        world.spawn(Walker{position, random.fork()}, Voice{}, Warmth{}, Gaze{});
    }
}

// The next four share only what they read, and the kind of event that two of them send.

void sing(Query<Voice, const Walker> singers, weft::EventWriter<Shout> shouts) {
    const Busy busy(Work::Systems);
    for (auto [entity, voice, walker] : singers) {
        voice.pitch = math::pow(1.5F + math::sin(voice.pitch + walker.position.x), 1.3F);
        if (voice.pitch > 3.28F) shouts.send({entity, voice.pitch});
    }
}

void shiver(Query<Warmth, const Walker> bodies, weft::EventWriter<Shout> shouts) {
    const Busy busy(Work::Systems);
    for (auto [entity, warmth, walker] : bodies) {
        warmth.degrees = math::lerp(warmth.degrees, 40 * math::exp(-length(walker.position) / 30), 0.2F);
        if (warmth.degrees > 30) shouts.send({entity, math::log(warmth.degrees)});
    }
}

/// Splits its rows while other systems run.
void stare(Query<Gaze, const Walker> watchers) {
    const Busy busy(Work::Systems);
    watchers.par_each([](Gaze& gaze, const Walker& walker) {
        gaze.angle = math::lerp_angle(gaze.angle, angle_of(-walker.position), 0.3F);
    });
}

void squint(Query<Lost, const Walker> strays) {
    const Busy busy(Work::Systems);
    strays.par_each([](Lost& lost, const Walker& walker) { lost.ticks += walker.position.x > 0 ? 1 : 2; });
}

void listen(weft::EventReader<Shout> shouts, Din& din) {
    for (const Shout& shout : shouts) {
        din.heard = weft::hash_combine(din.heard, shout.from.bits());
        din.level = din.level * 0.99F + shout.pitch;
    }
}

void walk(weft::Commands commands, Query<Walker, const Gaze, const Voice> walkers, const Din& din) {
    const Entity leader = walkers.first();
    walkers.par_each(commands, [&](weft::ParallelCommands& later, Entity entity, Walker& walker, const Gaze& gaze,
                                   const Voice& voice) {
        const Busy busy(Work::Rows);
        walker.position += rotate(walker.dice.in_circle(3) + Vec2{0.5F, 0}, gaze.angle + din.level);
        switch (walker.dice.below(150)) {
        case 0: later.spawn(Walker{walker.position, walker.dice.fork()}, voice, Warmth{}, gaze); break;
        case 1: later.destroy(entity); break;
        case 2: later.add(entity, Hurried{}); break;
        case 3: later.add(entity, Lost{}); break;
        case 4: later.remove<Hurried, Lost>(entity); break;
        case 5: later.send(Shout{entity, voice.pitch}); break;
        // Many rows write one entity, and the last in row order wins.
        case 6: later.add(leader, gaze); break;
        default: break;
        }
    });
}

void build(weft::Simulation& simulation) {
    simulation.world().insert_resource(Din{});
    simulation.add_system<populate>(weft::Phase::Start);
    simulation.add_system<sing>(weft::Phase::Update);
    simulation.add_system<shiver>(weft::Phase::Update);
    simulation.add_system<stare>(weft::Phase::Update);
    simulation.add_system<squint>(weft::Phase::Update);
    simulation.add_system<listen>(weft::Phase::Physics);
    simulation.add_system<walk>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "crowd", .build = build, .ticks = 80, .must_overlap = true});

} // namespace
} // namespace crowd
