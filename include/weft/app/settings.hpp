#pragma once

#include <weft/app/app.hpp>
#include <weft/audio/sound_options.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace weft {
namespace detail {
class SettingsKeeper;
}

struct SettingsOptions {
    /// In place of the user's data folder. A headless app reads and writes no file unless this is given.
    std::filesystem::path folder;
};

/// The player's choices, a resource of the view. Each takes effect at once, and is written to `settings.json` when
/// nothing has changed for half a second, or at exit. So are `AppControl::fullscreen` and the game's own struct.
///
/// What the game does to `Audio` and `Bindings` directly is not the player's choice, and is not kept.
class UserSettings {
public:
    static constexpr bool view = true;

    /// `add_settings` makes it.
    explicit UserSettings(std::shared_ptr<detail::SettingsKeeper> keeper) : keeper_(std::move(keeper)) {}

    /// Where its slider is, from 0 to 1. The bus is turned down by the square of this, which sounds even.
    [[nodiscard]] float volume(Bus bus) const;
    /// A level out of range is held at the end of it. NaN throws.
    void set_volume(Bus bus, float level);

    // An action's defaults are what it is bound to when a frame first begins with it bound. The spans are valid until
    // the next change.

    [[nodiscard]] std::span<const Control> controls(ActionId action, int player = 0) const;
    [[nodiscard]] std::span<const Control> default_controls(ActionId action, int player = 0) const;
    /// For a hint such as "Space to jump": the action's first control on the keyboard, or else its first.
    [[nodiscard]] std::string hint(ActionId action, int player = 0) const;
    /// As `Bindings::rebind`.
    void rebind(ActionId action, std::vector<Control> controls, int player = 0);

    /// Puts back the defaults of every player's controls.
    void reset_controls();
    /// Puts back the defaults of the volumes, full screen and the game's own struct.
    void reset_preferences();

    /// Empty if nothing is kept in this run.
    [[nodiscard]] const std::filesystem::path& file() const;
    /// Why the file could not be read, or last could not be written. It has been logged too. Empty if all is well.
    [[nodiscard]] const std::string& problem() const;

private:
    std::shared_ptr<detail::SettingsKeeper> keeper_;
};

namespace detail {
/// `game` is the type of a resource that the view has, or null.
void add_settings(App& app, const TypeInfo* game, const SettingsOptions& options);
} // namespace detail

/// Reads the player's settings and keeps them from now on, in `UserSettings`. Call it once, before the app runs, so
/// that the window opens as it was left. A bad file is logged and never stops the game.
inline void add_settings(App& app, const SettingsOptions& options = {}) {
    detail::add_settings(app, nullptr, options);
}

/// The same, with a plain struct of the game's own. It becomes a resource of the view, filled in when this returns.
///
///     struct Comfort {
///         static constexpr bool view = true;
///         bool screen_shake = true;
///     };
///     weft::add_settings(app, Comfort{});
template <class Game>
    requires(!std::same_as<Game, SettingsOptions>)
void add_settings(App& app, Game defaults, const SettingsOptions& options = {}) {
    static_assert(
        requires { requires Game::view; },
        "settings differ between machines, so their struct needs `static constexpr bool view = true;`");
    app.view().insert_resource(std::move(defaults));
    detail::add_settings(app, &type_of<Game>(), options);
}

} // namespace weft
