#include "controls.hpp"

#include "match.hpp"

#include <weft/app/online.hpp>
#include <weft/app/settings.hpp>

#include <algorithm>

namespace shooter {
namespace {

using weft::Key, weft::PadButton;

bool is_keys(const weft::Control& control) {
    const auto* cross = std::get_if<weft::ButtonCross>(&control);
    return cross != nullptr &&
           std::ranges::none_of(std::array{cross->left, cross->right, cross->up, cross->down},
                                [](weft::DeviceButton button) { return std::holds_alternative<PadButton>(button); });
}

/// Someone who has the machine alone may steer with the second player's keys too.
void lend_second_keys(const Crew& crew, const weft::Online& online, const weft::UserSettings& settings,
                      weft::Bindings& bindings) {
    const std::span<const weft::Control> own = settings.controls(Action::Move, 0);
    std::vector<weft::Control> wanted(own.begin(), own.end());
    const bool alone = online.in_match() || !crew.pilot(1).joined;
    for (const weft::Control& control : settings.controls(Action::Move, 1))
        if (alone && is_keys(control)) wanted.push_back(control);
    if (!std::ranges::equal(wanted, bindings.controls(Action::Move, 0))) bindings.rebind(Action::Move, wanted, 0);
}

} // namespace

void add_controls(weft::App& app) {
    for (int player = 0; player < local_player_count; ++player) {
        app.bind(player, Action::Move, weft::left_stick, weft::direction_pad);
        app.bind(player, Action::Fire, PadButton::South, weft::right_trigger);
    }
    app.bind(0, Action::Move, weft::wasd_keys);
    app.bind(0, Action::Fire, Key::Space);
    app.bind(1, Action::Move, weft::arrow_keys);
    app.bind(1, Action::Fire, Key::Enter, Key::KeypadEnter, Key::RightCtrl);
    app.add_system<lend_second_keys>(Phase::Controls);
}

} // namespace shooter
