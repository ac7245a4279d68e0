#pragma once

#include <support/captured_warnings.hpp>
#include <support/scratch_folder.hpp>

#include <weft/app.hpp>
#include <weft/app/settings_screen.hpp>
#include <weft/sim/input.hpp>

#include <gmock/gmock.h>

#include <sstream>

namespace settings_test {

using weft::Bus, weft::Control, weft::Key, weft::PadAxis, weft::PadButton;

enum class Action { Move, Jump, Fire, Turn };

struct Comfort {
    static constexpr bool view = true;

    bool shake = true;
    weft::Vec2 aim{1, 1};
    std::string name = "Ann";
    std::vector<int> lucky{7};
};

/// One run of a small game, whose settings are in `folder`.
struct Game {
    explicit Game(const std::filesystem::path& folder, std::vector<const char*> arguments = {"game"})
        : app({.title = "Test", .audio = {.output = weft::AudioOutput::Loopback}, .headless = true, .threads = 1},
              static_cast<int>(arguments.size()), arguments.data()) {
        weft::add_settings(app, Comfort{}, {.folder = folder});
        weft::add_settings_screen(app, {.reserved = {Key::M}});
        app.bind(Action::Move, weft::wasd_keys, weft::left_stick);
        app.bind(Action::Jump, Key::Space, PadButton::South);
        app.bind(Action::Fire, Key::F, weft::right_trigger);
        app.bind(Action::Turn, weft::ButtonPair{Key::Q, Key::E}, weft::Analog{PadAxis::RightX});
        app.bind(1, Action::Jump, Key::Enter, PadButton::South);
        app.step();
    }

    template <class Resource>
    Resource& view() {
        return app.view().resource<Resource>();
    }
    weft::UserSettings& settings() { return view<weft::UserSettings>(); }
    bool& fullscreen() { return view<weft::AppControl>().fullscreen; }

    std::vector<Control> bound(weft::ActionId action, int player = 0) {
        const std::span<const Control> controls = view<weft::Bindings>().controls(action, player);
        return {controls.begin(), controls.end()};
    }

    /// Whether a tick sees the action while the key is down.
    bool works(Key key, Action action) {
        app.inject(weft::KeyEvent{.key = key});
        app.step();
        const bool held = app.world().resource<weft::Input>().held(action);
        app.inject(weft::KeyEvent{.key = key, .down = false});
        app.step();
        return held;
    }

    weft::App app;
};

inline std::string contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace settings_test
