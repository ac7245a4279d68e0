// A title, a level and a pause menu. Space moves on, and Escape pauses.
#include <weft/weft.hpp>

using weft::Commands, weft::Ease, weft::Input, weft::Phase, weft::Repeat, weft::Scenes, weft::Shape, weft::Transform;
namespace colors = weft::colors;

struct Cloud {};
enum class Action { Confirm, Pause };

void load_title(Commands commands) {
    commands.spawn(Transform{.position = {400, 300}}, Shape::circle(60, colors::gold),
                   weft::ScaleTween{{1, 1}, {1.4F, 1.4F}, 0.8F, Ease::InOutSine, Repeat::PingPong});
}

void update_title(const Input& input, Scenes& scenes) {
    if (input.pressed(Action::Confirm)) scenes.go_to("level");
}

void load_level(Commands commands) {
    commands.spawn(Cloud{}, Transform{}, Shape::rectangle({160, 50}, colors::light_gray, 1), weft::Timer::every(0.05F),
                   weft::PositionTween{{150, 120}, {650, 120}, 3, Ease::InOutQuad, Repeat::PingPong});
}

// The drops belong to the level, which pauses them and takes them with it.
void rain(weft::Query<const Transform, const weft::Timer, weft::With<Cloud>> clouds, weft::Random& random,
          Commands commands) {
    for (auto [entity, at, timer] : clouds)
        for (int drop = 0; drop < timer.fired; ++drop)
            commands.spawn(Transform{at.position + weft::Vec2{random.range(-70.0F, 70.0F), 0}},
                           weft::Velocity{{0, 250}}, weft::Lifetime{2}, Shape::circle(4, colors::sky));
}

void update_level(const Input& input, Scenes& scenes) {
    if (input.pressed(Action::Pause)) scenes.push("pause");
}

void load_pause(Commands commands) {
    commands.spawn(Transform{.position = {400, 300}}, Shape::rectangle({800, 600}, colors::transparent, 2),
                   weft::ColorTween{colors::transparent, colors::black.with_alpha(0.6F), 0.2F});
}

void update_pause(const Input& input, Scenes& scenes) {
    if (input.pressed(Action::Pause)) scenes.pop();
    if (input.pressed(Action::Confirm)) scenes.go_to("title");
}

auto caption(const char* text) {
    return [text](weft::Ui& ui) { ui.label(text); };
}

int main(int argc, char** argv) {
    weft::App app({.title = "Scenes", .size = {800, 600}}, argc, argv);
    app.bind(Action::Confirm, weft::Key::Space);
    app.bind(Action::Pause, weft::Key::Escape);
    app.add_scene("title").on_load<load_title>().on_update<update_title>().on_update(caption("Space starts."),
                                                                                     Phase::Draw);
    app.add_scene("level").on_load<load_level>().on_update<rain>().on_update<update_level>().on_update(
        caption("Escape pauses."), Phase::Draw);
    app.add_scene("pause").on_load<load_pause>().on_update<update_pause>().on_update(
        caption("Escape goes on. Space gives up."), Phase::Draw);
    return app.run();
}
