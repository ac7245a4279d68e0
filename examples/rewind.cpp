// Steer with the arrow keys, and hold R to go back in time. The game has no code for that: its state is a value.
#include <weft/weft.hpp>

using weft::Commands, weft::Phase, weft::Query, weft::Shape, weft::Transform, weft::Velocity, weft::With;
namespace colors = weft::colors;

struct Player {};
enum class Action { Move };

void set_up(Commands commands) {
    commands.spawn(Player{}, Transform{.position = {400, 300}}, Velocity{}, Shape::circle(16, colors::white, 1));
}

void steer(Query<Velocity, With<Player>> players, const weft::Input& input) {
    for (auto [entity, velocity] : players) velocity.linear = input.axis2(Action::Move) * 240;
}

void shed_sparks(Query<const Transform, With<Player>> players, weft::Random& random, Commands commands) {
    for (auto [entity, at] : players)
        commands.spawn(at, Velocity{random.direction() * 90}, weft::Lifetime{3}, Shape::circle(5),
                       weft::ColorTween{.from = colors::yellow, .to = colors::red.with_alpha(0), .seconds = 3});
}

void rewind_key(const weft::Devices& devices, const weft::FrameTime& frame, weft::AppControl& app) {
    const int ticks = weft::math::round_to_int(frame.real_dt * 120); // Twice as fast as it was played.
    if (devices.held(weft::Key::R)) app.rewind(static_cast<weft::Tick>(weft::math::max(ticks, 1)));
}

void hud(const weft::AppControl& app, weft::Ui& ui) {
    ui.label(weft::concat("Tick ", app.timeline.present, ". Hold R to rewind."));
}

int main(int argc, char** argv) {
    weft::App app({.title = "Rewind", .size = {800, 600}, .rewind_budget = 16'000'000}, argc, argv);
    app.bind(Action::Move, weft::arrow_keys, weft::left_stick);
    app.add_system<set_up>(Phase::Start);
    app.add_system<rewind_key>(Phase::Controls);
    app.add_system<steer>(Phase::Input);
    app.add_system<shed_sparks>(Phase::Update);
    app.add_system<hud>(Phase::Draw);
    return app.run();
}
