#include "controls.hpp"

#include "match.hpp"

namespace shooter {
namespace {

using weft::Key, weft::PadButton;

/// Someone who plays alone may steer with either half of the keyboard.
void lend_arrow_keys(const Crew& crew, weft::Bindings& bindings) {
    const bool lend = !crew.pilot(1).joined;
    const std::span<const weft::Control> bound = bindings.controls(Action::Move);
    const bool lent = bound.back() == weft::Control(weft::arrow_keys);
    if (lend && !lent) bindings.bind(Action::Move, weft::arrow_keys);
    if (lent && !lend) bindings.rebind(Action::Move, {bound.begin(), bound.end() - 1});
}

} // namespace

void add_controls(weft::App& app) {
    for (int player = 0; player < player_count; ++player) {
        app.bind(player, Action::Move, weft::left_stick, weft::direction_pad);
        app.bind(player, Action::Fire, PadButton::South, weft::right_trigger);
    }
    app.bind(0, Action::Move, weft::wasd_keys);
    app.bind(0, Action::Fire, Key::Space);
    app.bind(1, Action::Move, weft::arrow_keys);
    app.bind(1, Action::Fire, Key::Enter, Key::KeypadEnter, Key::RightCtrl);
    app.add_system<lend_arrow_keys>(Phase::Controls);
}

} // namespace shooter
