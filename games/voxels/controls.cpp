// The bindings, and the keys that stay on this machine or become messages.

#include "hotbar.hpp"
#include "view.hpp"

#include <weft/platform/devices.hpp>

namespace voxels {
namespace {

using weft::Devices, weft::MouseButton;

bool in_play(const State<Screen>& screen, const AppControl& app) {
    return screen.current == Screen::Playing && !app.paused && !app.replaying;
}

class HotbarKeys {
public:
    void update(const Devices& devices, const State<Screen>& screen, const AppControl& app, Messages& messages) {
        if (!in_play(screen, app)) return;
        for (std::size_t slot = 0; slot < Hotbar::size; ++slot)
            if (devices.pressed(static_cast<Key>(static_cast<std::size_t>(Key::Digit1) + slot)))
                messages.send(ChooseSlot{slot});

        // A touchpad sends parts of a notch.
        wheel_ -= devices.wheel().y;
        const int notches = math::to_int(wheel_);
        wheel_ -= static_cast<float>(notches);
        if (notches != 0) messages.send(TurnHotbar{notches});
    }

private:
    float wheel_ = 0;
};

void overlay_keys(const Devices& devices, const State<Screen>& screen, const AppControl& app, Overlays& overlays) {
    if (devices.pressed(Key::H)) overlays.hud = !overlays.hud;
    if (devices.pressed(Key::F3)) overlays.readout = !overlays.readout;
    if (devices.pressed(Key::E) || devices.pressed(PadButton::North)) overlays.palette = !overlays.palette;
    overlays.palette = overlays.palette && in_play(screen, app);
}

void rewind_key(const Devices& devices, const State<Screen>& screen, const Time& time, const FrameTime& frame,
                AppControl& app, Overlays& overlays) {
    constexpr float speed = 3;
    overlays.rewinding =
        screen.current == Screen::Playing && !app.paused && (devices.held(Key::R) || devices.held(PadButton::Left));
    if (!overlays.rewinding) return;
    // No further back than the title, where the world may have been another.
    const std::int64_t ticks = math::max(math::round_to_int(speed * frame.real_dt / time.dt), 1);
    app.rewind(static_cast<Tick>(math::clamp(screen.age, 0, ticks)));
}

void capture_the_mouse(const State<Screen>& screen, const Overlays& overlays, AppControl& app) {
    app.capture_mouse = in_play(screen, app) && !overlays.palette && !app.monkey;
}

} // namespace

void add_controls(weft::App& app) {
    app.bind(Action::Move, weft::wasd_keys, weft::arrow_keys, weft::left_stick);
    app.bind(Action::Jump, Key::Space, PadButton::South);
    app.bind(Action::Crouch, Key::C, Key::LeftCtrl, PadButton::East);
    app.bind(Action::Sprint, Key::LeftShift, PadButton::LeftStick);
    app.bind(Action::Fly, Key::F, PadButton::Up);
    app.bind(Action::Break, MouseButton::Left, weft::right_trigger);
    app.bind(Action::Place, MouseButton::Right, weft::left_trigger);
    app.bind(Action::Pick, MouseButton::Middle, Key::Q, PadButton::West);
    app.bind(Action::Hotbar, weft::ButtonPair{PadButton::LeftShoulder, PadButton::RightShoulder});
    app.bind(Action::Wait, Key::T, PadButton::Right);

    app.add_system(Phase::Controls, HotbarKeys());
    app.add_system<overlay_keys>(Phase::Controls);
    app.add_system<rewind_key>(Phase::Controls);
    // After the menus.
    app.add_system<capture_the_mouse>(Phase::Draw, {.priority = 1});
}

} // namespace voxels
