// The bindings, aiming with the mouse, and what the player may change.

#include "view.hpp"

#include <weft/app/settings_screen.hpp>

namespace dungeon {

struct Comfort {
    static constexpr bool view = true;

    bool screen_shake = true;
};

namespace {

using weft::Key, weft::MouseButton, weft::PadButton;

/// Zero unless it is pushed well over.
Vec2 push_of(const weft::Stick& stick, const weft::Devices& devices, const weft::Bindings& bindings) {
    const std::optional<int> pad = bindings.pad_of(0);
    const Vec2 push = pad ? Vec2{devices.axis(stick.x, *pad), devices.axis(stick.y, *pad)} : Vec2{};
    return weft::length(push) > 0.4F ? push : Vec2{};
}

/// The mouse aims from when it is moved, until a stick is, or an attack is made from the keyboard.
void aim_by_mouse(const weft::Devices& devices, const weft::Bindings& bindings, const Canvas& canvas, Viewer& viewer,
                  weft::Actions& actions) {
    bool key_attacks = false;
    for (const Action attack : {Action::Slash, Action::Shoot})
        for (const weft::Control& control : bindings.controls(attack))
            if (const Key* key = std::get_if<Key>(&control); key != nullptr && devices.pressed(*key))
                key_attacks = true;

    const Vec2 stick_aim = push_of(weft::right_stick, devices, bindings);
    if (key_attacks || stick_aim != Vec2{} || push_of(weft::left_stick, devices, bindings) != Vec2{}) {
        if (std::exchange(viewer.aims_by_mouse, false)) actions.set(Action::Aim, stick_aim);
    } else if (devices.motion() != Vec2{} || devices.pressed(MouseButton::Left) ||
               devices.pressed(MouseButton::Right)) {
        viewer.aims_by_mouse = true;
    }
    if (!viewer.aims_by_mouse) return;
    const Vec2 target = canvas.screen_to_world(devices.pointer());
    actions.set(Action::Aim, weft::normalize(target - viewer.place - waist));
}

void offer_comfort(Ui& ui, World& view) {
    ui.checkbox("Screen shake", view.resource<Comfort>().screen_shake);
}

void steady_the_camera(const Comfort& comfort, weft::Cameras& cameras) {
    if (!comfort.screen_shake) cameras.stop_shaking();
}

} // namespace

void add_controls(weft::App& app, const std::string& folder) {
    app.bind(Action::Move, weft::wasd_keys, weft::arrow_keys, weft::left_stick, weft::direction_pad);
    app.bind(Action::Aim, weft::right_stick);
    app.bind(Action::Slash, Key::J, MouseButton::Left, PadButton::West, weft::right_trigger);
    app.bind(Action::Shoot, Key::K, MouseButton::Right, PadButton::North, weft::left_trigger);
    app.bind(Action::Dodge, Key::Space, PadButton::South, PadButton::RightShoulder);
    app.add_system<aim_by_mouse>(Phase::Controls);

    weft::add_settings(app, Comfort{}, {.folder = folder});
    weft::add_settings_screen(
        app, {.sample_sound = "sounds/menu_move.ogg", .reserved = {Key::P, Key::M}, .more = offer_comfort});
    // After the effects that shake it.
    app.add_system<steady_the_camera>(Phase::Frame, {.priority = 1});
}

} // namespace dungeon
