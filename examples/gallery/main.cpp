// Every widget and container of the GUI, its themes, and the ready-made settings screen.

#include "gallery.hpp"

#include <weft/app/settings_screen.hpp>

namespace {

/// Nothing reads these. They give the settings screen something to rebind.
enum class Action { Move, Jump, Interact };

void paint_desktop(weft::Ui& ui, weft::Canvas& canvas) {
    const bool dark = ui.theme().text.r > 128;
    canvas.rect({{}, canvas.size()},
                {.color = weft::Color::from_hex(dark ? 0x0d101b : 0xc9d1e0), .space = weft::Space::Screen});
}

} // namespace

int main(int argc, char** argv) {
    weft::App app({.title = "Weft gallery", .size = {1440, 860}}, argc, argv);
    gallery::add_themes(app);
    gallery::add_basics(app);
    gallery::add_fields(app);
    gallery::add_lists(app);
    gallery::add_layout(app);
    app.add_system<paint_desktop>(weft::Phase::Draw);

    app.bind(Action::Move, weft::wasd_keys, weft::arrow_keys, weft::left_stick, weft::direction_pad);
    app.bind(Action::Jump, weft::Key::Space, weft::PadButton::South);
    app.bind(Action::Interact, weft::Key::E, weft::MouseButton::Right, weft::right_trigger);
    weft::add_settings_screen(app);
    return app.run();
}
