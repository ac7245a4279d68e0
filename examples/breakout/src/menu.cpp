#include "game.hpp"

#include <weft/save.hpp>

namespace colors = weft::colors;
using weft::Anchor, weft::App, weft::AppControl, weft::Devices, weft::Key, weft::Loader, weft::Messages, weft::Online;
using weft::PadButton, weft::Phase, weft::Result, weft::SaveSlots, weft::SettingsScreen, weft::State, weft::Ui;
using weft::World, weft::add_settings_screen;

namespace {

// A frame system may be an object that keeps state of its own.
class Menu {
public:
    void update(const World& world, const Devices& devices, Ui& ui, AppControl& app, Messages& messages, Loader& loader,
                Online* online, SettingsScreen& settings) {
        const Stage stage = world.resource<State<Stage>>().current;
        const bool playing = stage == Stage::Playing;
        if (playing && (devices.pressed(Key::Escape) || devices.pressed(PadButton::Start))) app.paused = !app.paused;
        if (playing && !app.paused) return;

        const auto panel = ui.panel("menu", {.anchor = Anchor::Center, .width = 300, .navigable = true});
        const char* const heading = stage == Stage::Over ? "Game over" : "BREAKOUT";
        ui.label(playing ? "Paused" : heading, {.color = color_of(0), .size = 44, .bold = true});
        if (playing && ui.button("Resume")) app.paused = false;
        if (ui.button("New game")) {
            messages.send(NewGame{});
            app.paused = false;
        }
        if (playing && ui.button("Save")) report(slots_.save("game", world), "Saved");
        if (ui.button("Load", {.enabled = online == nullptr || !online->in_match()})) {
            const Result<> loaded = loader.load(slots_, "game", world);
            report(loaded, "Loaded");
            if (loaded) app.paused = true;
        }
        if (online != nullptr) online_buttons(ui, *online);
        if (ui.button("Settings")) settings.open = true;
        if (ui.button("Quit")) app.quit = true;
        ui.label(note_, {.color = colors::light_gray, .size = 15, .wrap = 300});
    }

private:
    void online_buttons(Ui& ui, Online& online) {
        if (online.in_match()) {
            if (ui.button("Leave the match")) online.leave();
            return;
        }
        if (!online.problem().empty()) ui.label(online.problem(), {.size = 15, .wrap = 300});
        if (ui.button("Host on port 7777")) online.host({.port = 7777});
        const auto row = ui.row();
        ui.text_input("", address_, {.id = "address"});
        if (ui.button("Join")) online.join({.address = address_});
    }

    void report(const Result<>& result, const char* success) { note_ = result ? success : result.error().what(); }

    SaveSlots slots_{"Breakout"};
    std::string address_ = "localhost:7777";
    std::string note_ = "Arrows move, Space serves, Esc pauses";
};

} // namespace

void add_menu(App& app) {
    add_settings_screen(app, {.sample_sound = "sounds/brick.ogg"});
    app.add_system(Phase::Draw, Menu{});
}
