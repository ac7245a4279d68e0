#pragma once

#include <weft/app/settings.hpp>
#include <weft/assets/asset_id.hpp>

#include <functional>

namespace weft {

class Ui;

/// A view resource that opens the ready-made settings screen. The player closes it.
///
///     void title(weft::Ui& ui, weft::SettingsScreen& settings) {
///         if (ui.button("Settings")) settings.open = true;
///     }
struct SettingsScreen {
    static constexpr bool view = true;

    bool open = false;
};

struct SettingsScreenOptions {
    /// Each gets a slider.
    std::vector<Bus> buses{Bus::Master, Bus::Music, Bus::Effects};
    /// Played on a bus other than `Music` as its slider moves.
    AssetId sample_sound;
    /// Those that the game reads from `Devices`, such as a key that mutes, and so cannot be bound to an action.
    std::vector<DeviceButton> reserved;
    /// Adds the game's own widgets, under the full screen checkbox. It is given the view.
    std::function<void(Ui&, World&)> more;
};

/// Adds `SettingsScreen`: volumes, full screen and each player's controls, in a modal in the game's theme. It calls
/// `add_settings` unless the game has.
void add_settings_screen(App& app, SettingsScreenOptions options = {});

} // namespace weft
