#include "journey.hpp"

#include "hero.hpp"

namespace platformer {
namespace {

using weft::FromLevel, weft::MessageReader, weft::World;

constexpr int seconds_of_ending = 2;

AssetId map_of(Screen screen, const Progress& progress) {
    if (screen == Screen::Title) return "levels/title.tmx";
    if (screen == Screen::Ending) return "levels/ending.tmx";
    return level_files.at(static_cast<std::size_t>(progress.level));
}

/// The level's start will do if the checkpoint has been edited away since the game was saved.
Entity find_entrance(World& world, Entity level, const Traces& traces) {
    for (auto [entity, from] : world.query<const FromLevel, With<Checkpoint>>())
        if (from.id == traces.checkpoint) return entity;
    if (const Entity start = world.query<With<Start>>().first()) return start;
    throw weft::Error(weft::concat(world.get<const weft::LoadedLevel>(level).file.path(),
                                   ": the hero has nowhere to begin; add an object of class \"Start\""));
}

void set_stage(World& world, const weft::Levels& levels, const weft::Prefabs& prefabs) {
    for (auto [entity] : world.query<With<Transform>>()) world.destroy(entity);

    const Screen screen = world.resource<State<Screen>>().current;
    const Progress& progress = world.resource<Progress>();
    Stage& stage = world.resource<Stage>();
    stage = {.level = levels.spawn(world, map_of(screen, progress)), .arrived = stage.arrived};
    if (world.resource<State<Screen>>().previous) world.send(Milestone{});
    if (screen != Screen::Playing) return;

    const Entity entrance = find_entrance(world, stage.level, progress.here);
    const Vec2 feet = world.get<const Transform>(entrance).position + world.get<const Entrance>(entrance).feet;
    stage.hero = prefabs.spawn(world, "prefabs/hero.json", Transform{.position = feet});
    if (world.has<Checkpoint>(entrance)) world.get<Animation>(entrance).play("on");
}

void obey_menus(MessageReader<Recall> recalls, MessageReader<NewGame> new_games, MessageReader<Continue> continues,
                MessageReader<ShowTitle> titles, const weft::Input& input, const Time& time, Progress& progress,
                Stage& stage, State<Screen>& screen) {
    const bool at_title = screen.current == Screen::Title;
    const bool jumped = input.pressed(Action::Jump);
    for (const auto& [sender, recall] : recalls)
        if (at_title) progress = recall.progress;

    if (!new_games.empty() || !continues.empty() || (at_title && jumped)) {
        if (!new_games.empty() || !progress.can_continue()) progress = {};
        stage.arrived = at_title;
        screen.set(Screen::Playing);
    }
    if (!titles.empty() || (jumped && can_leave_ending(screen, time))) screen.set(Screen::Title);
}

void reach_checkpoints(Query<const FromLevel, const Transform, Animation, With<Checkpoint>> checkpoints,
                       Query<Hero> heroes, const Stage& stage, const Contacts& contacts, Progress& progress,
                       EventWriter<Happening> happenings, EventWriter<Milestone> milestones) {
    for (auto [entity, from, transform, animation] : checkpoints) {
        if (animation.finished()) animation.play("on");
        if (from.id == progress.here.checkpoint || !contacts.touching(entity, stage.hero)) continue;
        progress.here.checkpoint = from.id;
        heroes.get<Hero>(stage.hero).hearts = Hero::most_hearts;
        animation.play("light");
        happenings.send({What::Checkpoint, transform.position});
        milestones.send({});
    }
}

void reach_goal(Query<const Transform, Animation, With<Goal>> goals, Query<Hero> heroes, const Stage& stage,
                const Contacts& contacts, EventWriter<Happening> happenings) {
    Hero& hero = heroes.get<Hero>(stage.hero);
    for (auto [entity, transform, animation] : goals) {
        if (hero.fate != Fate::Playing || !contacts.touching(entity, stage.hero)) continue;
        hero.meet(Fate::Won);
        animation.play("on");
        happenings.send({What::Goal, transform.position});
    }
}

void move_on(Query<Hero> heroes, const Time& time, Progress& progress, Stage& stage, State<Screen>& screen) {
    Hero& hero = heroes.get<Hero>(stage.hero);
    if (hero.fate == Fate::Playing) {
        ++progress.ticks;
        return;
    }
    hero.curtain -= time.dt;
    if (hero.curtain > 0 || screen.next) return;

    stage.arrived = hero.fate == Fate::Won;
    if (stage.arrived) {
        ++progress.level;
        progress.here = {};
    } else {
        ++progress.falls;
    }
    screen.set(progress.level < level_count ? Screen::Playing : Screen::Ending);
}

} // namespace

bool can_leave_ending(const State<Screen>& screen, const Time& time) {
    return screen.current == Screen::Ending && screen.age >= seconds_of_ending * time.rate;
}

void add_journey(weft::App& app, std::optional<int> first_level) {
    app.add_state(first_level ? Screen::Playing : Screen::Title);
    app.world().insert_resource(Progress{.level = first_level.value_or(0)});
    app.world().insert_resource(Stage{.arrived = true});

    const auto entering = weft::Condition::on<State<Screen>>([](const State<Screen>& now) { return now.age == 0; });
    const weft::SystemOptions playing{.when = weft::in_state(Screen::Playing)};
    app.add_system<set_stage>(Phase::Input, {.when = entering});
    app.add_system<reach_checkpoints>(Phase::Late, playing);
    app.add_system<reach_goal>(Phase::Late, playing);
    // Last, so that nothing of the old level is added to the new one's progress.
    app.add_system<obey_menus>(Phase::Late, {.priority = 1});
    app.add_system<move_on>(Phase::Late, {.priority = 1, .when = playing.when});
}

} // namespace platformer
