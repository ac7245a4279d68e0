// Animation: clips from a file and from code, at every speed and in every direction, with their events and slices.

#include <determinism/scene.hpp>

#include <weft/scene.hpp>

namespace dance {
namespace {

using weft::Animation, weft::Commands, weft::EventReader, weft::Query, weft::Random, weft::Repeat, weft::Transform;

constexpr std::array clips{"step", "sway", "bow", "dancer 3", ""};

void enter(Commands commands, Random& random) {
    for (int dancer = 0; dancer < 24; ++dancer) {
        Animation animation{.sheet = "dancer.json", .clip = random.pick(clips), .cues = {{"sway", 2, "clap"}}};
        animation.speed = random.range(-3.0F, 3.0F);
        if (dancer % 4 == 0) animation.repeat = static_cast<Repeat>(random.below(3));
        commands.spawn(Transform{random.in_circle(200)}, animation);
    }
    commands.spawn(Animation{.sheet = "puff", .speed = 31415.9F, .repeat = Repeat::PingPong});
}

void direct(Query<Animation, weft::With<Transform>, weft::Without<weft::Lifetime>> dancers,
            EventReader<weft::AnimationFinished> endings, Random& random) {
    for (const weft::AnimationFinished& ending : endings)
        if (auto* animation = dancers.try_get<Animation>(ending.entity)) animation->play(random.pick(clips));
    for (auto [entity, animation] : dancers) {
        switch (random.below(120)) {
        case 0: animation.paused = !animation.paused; break;
        case 1: animation.reverse = !animation.reverse; break;
        case 2: animation.seek(static_cast<int>(random.below(5))); break;
        case 3: animation.restart(); break;
        default: break;
        }
    }
}

void raise_dust(EventReader<weft::AnimationEvent> events, Query<const Animation, const Transform> dancers,
                const weft::Sheets& sheets, Commands commands) {
    const weft::Shared<weft::Sheet> sheet = sheets.get("dancer.json").value();
    for (const weft::AnimationEvent& event : events) {
        const weft::SliceKey* foot =
            sheet->slices.at("foot").at(dancers.get<Animation>(event.entity).state.sheet_frame);
        commands.spawn(Transform{dancers.get<Transform>(event.entity).apply(foot->bounds.center())},
                       Animation{.sheet = "puff", .repeat = Repeat::Once, .destroy_on_finish = true},
                       weft::Lifetime{event.name == "clap" ? 0.1F : 1});
    }
}

void build(weft::Simulation& simulation) {
    weft::add_scene_systems(simulation);
    weft::Sheets(simulation)
        .add("puff",
             weft::Sheet::from_grid("puff.png", {.cell = {9, 7}, .columns = 3, .rows = 2, .seconds = 1.0F / 24}));
    simulation.add_system<enter>(weft::Phase::Start);
    simulation.add_system<raise_dust>(weft::Phase::Input);
    simulation.add_system<direct>(weft::Phase::Update);
}

const determinism::Registration registration({.name = "dance", .build = build});

} // namespace
} // namespace dance
