// A jelly that hops while an arrow key is held. Edit assets/animation/jelly.json as it runs.
#include <weft/weft.hpp>

using weft::Animation, weft::Phase, weft::Transform, weft::Velocity;

enum class Action { Left, Right };

void spawn_jelly(weft::Commands commands) {
    commands.spawn(Transform{.position = {400, 200}}, Velocity{}, weft::Sprite{},
                   Animation{.sheet = "jelly.json", .clip = "rest", .cues = {{"hop", 7, "land"}}});
}

void hop(weft::Query<Animation, weft::Sprite, Velocity> jellies, const weft::Input& input) {
    const float way = (input.held(Action::Right) ? 1.0F : 0.0F) - (input.held(Action::Left) ? 1.0F : 0.0F);
    for (auto [entity, animation, sprite, velocity] : jellies) {
        animation.play(way == 0 ? "rest" : "hop");
        velocity.linear.x = 180 * way;
        if (way != 0) sprite.flip_x = way < 0;
    }
}

// Dust decides nothing, so it lives in the view.
void raise_dust(weft::EventReader<weft::AnimationEvent> events, weft::Query<const Transform> places,
                weft::ViewCommands commands) {
    for (const weft::AnimationEvent& event : events)
        if (event.name == "land")
            commands.spawn(places.get<Transform>(event.entity),
                           Animation{.sheet = "jelly.json", .clip = "dust", .destroy_on_finish = true});
}

int main(int argc, char** argv) {
    weft::App app({.title = "Animation", .size = {800, 260}}, argc, argv);
    app.bind(Action::Left, weft::Key::Left);
    app.bind(Action::Right, weft::Key::Right);
    app.add_system<spawn_jelly>(Phase::Start);
    app.add_system<hop>(Phase::Update);
    app.add_system<raise_dust>(Phase::Frame);
    return app.run();
}
