// The title and the pause menu. A choice that changes the game goes to it as a message. A pause does not change the
// game: it only stops this machine from running ticks.

#include "journey.hpp"
#include "saves.hpp"
#include "view.hpp"

#include <weft/app/settings_screen.hpp>
#include <weft/platform/devices.hpp>

#include <random>

namespace voxels {
namespace {

using weft::Anchor, weft::SettingsScreen;

weft::Theme theme() {
    return {.text = inks::chalk,
            .panel = inks::soil.with_alpha(0.92F),
            .button = {48, 62, 50, 235},
            .button_hovered = Color::from_hex(0x4a6648),
            .button_pressed = Color::from_hex(0x27332a),
            .focus = inks::straw,
            .text_muted = inks::lichen,
            .accent = Color::from_hex(0x7fb35a),
            .selection = {127, 179, 90, 96},
            .field = Color::from_hex(0x101412),
            .field_hovered = Color::from_hex(0x161c18),
            .window = Color::from_hex(0x1f2621),
            .corner_radius = 5};
}

void show_problem(const SavedWorlds& worlds, const Canvas& canvas, Ui& ui) {
    const std::string problem = worlds.problem();
    if (problem.empty()) return;
    const auto panel = ui.panel("problem", {.anchor = Anchor::Top});
    ui.label(problem, {.color = inks::ember, .size = 16, .wrap = canvas.size().x - 160});
}

class TitleScreen {
public:
    void update(const World& world, SavedWorlds& worlds, weft::Loader& loader, Canvas& canvas, Ui& ui,
                Messages& messages, SettingsScreen& settings, AppControl& app) {
        const Vec2 size = canvas.size();
        canvas.rect({{}, size}, {.color = inks::soil.with_alpha(0.2F), .space = weft::Space::Screen});
        caption(canvas, title, {size.x / 2, 170}, 104);
        caption(canvas, "A land of blocks, to walk in and to build on", {size.x / 2, 246}, 24);
        if (app.replaying) return;
        {
            const auto menu = ui.panel(
                "title",
                {.anchor = Anchor::Center, .offset = {0, 110}, .width = 260, .background = false, .navigable = true});
            if (ui.button(worlds.current().empty() ? "Play" : concat("Continue ", worlds.current()), {.id = "play"}))
                messages.send(Play{});
            if (ui.button("New world")) asking_ = true;
            if (worlds.names().size() > (worlds.current().empty() ? 0U : 1U) && ui.button("Worlds")) choosing_ = true;
            if (ui.button("Settings")) settings.open = true;
            if (ui.button("Quit")) app.quit = true;
        }
        ask_about_new_world(worlds, ui, messages);
        offer_worlds(world, worlds, loader, ui);
    }

private:
    void ask_about_new_world(SavedWorlds& worlds, Ui& ui, Messages& messages) {
        const auto modal = ui.modal("Begin a new world?", {.open = &asking_, .width = 380});
        if (!modal) return;
        ui.label(worlds.current().empty() ? "Every saved world is kept."
                                          : concat(worlds.current(), " is kept. You can go back to it from Worlds."));
        if (ui.button("Cancel")) asking_ = false;
        if (!ui.button("Begin")) return;
        asking_ = false;
        worlds.forget_current();
        // The seed travels in the message, so a replay makes the same world. It is short enough to read out.
        messages.send(NewWorld{.seed = 1 + std::random_device()() % 999'999'999});
    }

    void offer_worlds(const World& world, SavedWorlds& worlds, weft::Loader& loader, Ui& ui) {
        const auto modal = ui.modal("Your worlds", {.open = &choosing_, .width = 300});
        if (!modal) return;
        const std::vector<std::string>& names = worlds.names();
        ui.list("worlds", names.size(), [&](std::size_t row) {
            if (!ui.selectable(names[row], names[row] == worlds.current())) return;
            worlds.open(names[row], world, loader);
            choosing_ = false;
        });
        if (ui.button("Back")) choosing_ = false;
    }

    bool asking_ = false;
    bool choosing_ = false;
};

void toggle_pause(const weft::Devices& devices, const State<Screen>& screen, AppControl& app) {
    if (screen.current != Screen::Playing)
        app.paused = false;
    else if (devices.pressed(Key::Escape) || devices.pressed(PadButton::Start))
        app.paused = !app.paused;
    else if (devices.lost_focus() && !app.replaying && !app.monkey)
        app.paused = true;
}

void pause_screen(const World& world, SavedWorlds& worlds, Canvas& canvas, Ui& ui, Messages& messages,
                  SettingsScreen& settings, AppControl& app) {
    if (!app.paused) return;
    canvas.rect({{}, canvas.size()}, {.color = inks::soil.with_alpha(0.45F), .space = weft::Space::Screen});
    const auto menu = ui.panel("pause", {.anchor = Anchor::Center, .width = 260, .navigable = true});
    ui.label("Paused", {.color = inks::straw, .size = 40, .bold = true});
    if (ui.button("Resume")) app.paused = false;
    if (ui.button("Settings")) settings.open = true;
    // A world that could not be saved is not left.
    if (!app.replaying && ui.button("Save and leave") && worlds.save_and_wait(world)) {
        messages.send(ShowTitle{});
        app.paused = false;
    }
    if (ui.button(app.replaying ? "Quit" : "Save and quit") && worlds.save_and_wait(world)) app.quit = true;
}

} // namespace

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system(Phase::Draw, TitleScreen(), {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<show_problem>(Phase::Draw);
}

} // namespace voxels
