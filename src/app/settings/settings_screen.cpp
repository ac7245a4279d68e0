#include <weft/app/settings_screen.hpp>

#include "controls_page.hpp"

#include <weft/app/app_control.hpp>
#include <weft/audio/audio.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

constexpr std::array<std::string_view, 6> bus_labels{"Volume", "Effects", "Ambience", "Speech", "Music", "Interface"};

class SettingsMenu {
public:
    SettingsMenu(World& view, SettingsScreenOptions options)
        : view_(&view), options_(std::move(options)), controls_(options_.reserved) {}

    void update(SettingsScreen& screen, UserSettings& settings, Bindings& bindings, Ui& ui, const Devices& devices,
                const FrameTime& time) {
        if (!screen.open) {
            controls_.cancel(bindings);
            controls_.news.clear();
            page_ = 0;
            confirming_ = false;
            return;
        }
        detail::ControlTable table(settings, bindings);
        show_pages(screen, settings, bindings, table, ui);
        controls_.listen(ui, table, bindings, devices.pointer(), time.real_dt);
        if (confirming_) confirm_reset(settings, ui);
    }

private:
    void show_pages(SettingsScreen& screen, UserSettings& settings, Bindings& bindings, detail::ControlTable& table,
                    Ui& ui) {
        const Theme& theme = ui.theme();
        const float em = theme.text_size;
        const Vec2 room = view_->resource<Canvas>().size() / ui.scale() -
                          2 * (theme.panel_padding + Vec2{theme.margin, theme.margin});
        const float width = math::min(42 * em, room.x);
        const std::vector<int> players = table.players();
        // That of the longest page on all of them, so that the tabs stay under the pointer.
        const float row_height = em + 2 * theme.field_padding.y + theme.spacing;
        float height = 13 * em;
        for (const int player : players)
            height = math::max(height, row_height * static_cast<float>(table.rows(player).size() + 1));
        height = math::clamp(room.y - 10 * em, 4 * em, height);
        const auto modal = ui.modal("Settings", {.open = &screen.open, .width = width});
        if (!modal) return;

        std::vector<std::string> tabs{"General"};
        for (const int player : players)
            tabs.push_back(players.size() == 1 ? "Controls" : concat("Player ", player + 1));
        if (tabs.size() > 1 && ui.tabs("settings pages", page_, tabs)) controls_.news.clear();
        page_ = std::min(page_, players.size());

        if (page_ == 0)
            show_general(settings, ui, height);
        else
            controls_.show(ui, table, bindings, players[page_ - 1], height);

        const LabelOptions note{.color = detail::warning_color, .size = math::round(0.8F * em), .wrap = width};
        const std::string& message = controls_.news.empty() ? settings.problem() : controls_.news;
        ui.label(message.empty() ? " " : message, note);

        const auto row = ui.row({.width = grow()});
        if (ui.button("Back", {.width = 8 * em})) screen.open = false;
        ui.space(grow());
        if (ui.button("Reset to defaults")) confirming_ = true;
    }

    void show_general(UserSettings& settings, Ui& ui, float height) {
        const auto area = ui.scroll_area("general", {.width = grow(), .height = height});
        ui.separator("Sound");
        for (const Bus bus : options_.buses) show_volume(settings, ui, bus);
        ui.separator("Display");
        ui.checkbox("Full screen", view_->resource<AppControl>().fullscreen);
        if (options_.more) options_.more(ui, *view_);
    }

    void show_volume(UserSettings& settings, Ui& ui, Bus bus) {
        int percent = math::round_to_int(100 * settings.volume(bus));
        const std::string_view label = bus_labels.at(static_cast<std::size_t>(bus));
        if (!ui.slider(label, percent, 0, 100, {.step = 5, .format = "%d%%", .width = grow()})) return;
        settings.set_volume(bus, static_cast<float>(percent) / 100);

        auto& audio = view_->resource<Audio>();
        // Or a slider would seem to be broken.
        audio.set_muted(bus, false);
        audio.set_muted(Bus::Master, false);
        if (!options_.sample_sound || bus == Bus::Music) return;
        audio.stop(sample_);
        sample_ = audio.play(options_.sample_sound, {.bus = bus == Bus::Master ? Bus::Interface : bus});
    }

    void confirm_reset(UserSettings& settings, Ui& ui) {
        const auto modal = ui.modal("Reset to defaults?", {.open = &confirming_});
        if (!modal) return;
        // All players' at once, since one's default keys may have gone to another.
        ui.label(page_ == 0 ? "The controls stay as they are." : "All keys and buttons go back to what they were.");
        const auto row = ui.row({.width = grow()});
        if (ui.button("Cancel", {.width = grow()})) confirming_ = false;
        if (!ui.button("Reset", {.width = grow()})) return;
        if (page_ == 0)
            settings.reset_preferences();
        else
            settings.reset_controls();
        controls_.news.clear();
        confirming_ = false;
    }

    World* view_;
    SettingsScreenOptions options_;
    detail::ControlsPage controls_;
    std::size_t page_ = 0;
    bool confirming_ = false;
    Voice sample_ = Voice::None;
};

} // namespace

void add_settings_screen(App& app, SettingsScreenOptions options) {
    if (app.view().try_resource<SettingsScreen>() != nullptr)
        throw Error("add_settings_screen has been called already");
    if (app.view().try_resource<UserSettings>() == nullptr) add_settings(app);
    app.view().insert_resource(SettingsScreen{});
    // After the game's menus, so that it shows in the frame in which they open it.
    app.add_system(Phase::Draw, SettingsMenu(app.view(), std::move(options)),
                   {.priority = last_priority - 1, .name = "weft::settings_screen"});
}

} // namespace weft
