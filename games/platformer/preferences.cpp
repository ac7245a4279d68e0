// What the player may change. The engine shows the screen for it, and keeps it between runs.

#include "view.hpp"

#include <weft/app/settings_screen.hpp>

namespace platformer {

struct Comfort {
    static constexpr bool view = true;

    bool screen_shake = true;
};

namespace {

void offer_comfort(weft::Ui& ui, weft::World& view) {
    ui.checkbox("Screen shake", view.resource<Comfort>().screen_shake);
}

void steady_the_camera(const Comfort& comfort, weft::Cameras& cameras) {
    if (!comfort.screen_shake) cameras.stop_shaking();
}

} // namespace

void add_preferences(weft::App& app, const std::string& folder) {
    weft::add_settings(app, Comfort{}, {.folder = folder});
    weft::add_settings_screen(
        app, {.sample_sound = "sounds/menu_move.ogg", .reserved = {weft::Key::P, weft::Key::M}, .more = offer_comfort});
    // After the effects that shake it.
    app.add_system<steady_the_camera>(Phase::Frame, {.priority = 1});
}

} // namespace platformer
