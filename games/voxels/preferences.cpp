// What the player may change, and what each quality means.

#include "view.hpp"

#include <weft/app/settings_screen.hpp>

namespace voxels {
namespace {

constexpr float least_sensitivity = 0.1F;
constexpr float most_sensitivity = 5;

void offer_preferences(Ui& ui, World& view) {
    auto& preferences = view.resource<Preferences>();
    std::optional<Quality>& from_flag = view.resource<Detail>().from_flag;
    if (Quality quality = from_flag.value_or(preferences.quality);
        ui.drop_down("Quality", quality, {"Automatic", "Low", "Medium", "High"})) {
        preferences.quality = quality;
        from_flag.reset();
    }
    ui.slider("Mouse sensitivity", preferences.mouse_sensitivity, least_sensitivity, most_sensitivity,
              {.format = "%.2f", .logarithmic = true});
    ui.checkbox("Invert up and down", preferences.invert_look);
    ui.checkbox("Head bob", preferences.head_bob);
}

Quality automatic_quality(const weft::RenderStats3& last_picture, const AppControl& app) {
    // Nobody waits for a headless run's frames. In a window, only a picture tells which renderer this is.
    if (app.headless) return Quality::High;
    return last_picture.software || last_picture.draw_calls == 0 ? Quality::Low : Quality::High;
}

void apply_preferences(const Preferences& preferences, const AppControl& app, Detail& detail, Canvas3& canvas,
                       weft::LookControls& look) {
    look.sensitivity = math::clamp(preferences.mouse_sensitivity, least_sensitivity, most_sensitivity);
    look.invert_y = preferences.invert_look;

    detail.quality = detail.from_flag.value_or(preferences.quality);
    if (detail.quality == Quality::Automatic) detail.quality = automatic_quality(canvas.stats, app);
    using weft::Quality3;
    std::tie(canvas.quality, detail.radius) = detail.quality == Quality::Low      ? std::pair(Quality3::low(), 3)
                                              : detail.quality == Quality::Medium ? std::pair(Quality3::medium(), 6)
                                                                                  : std::pair(Quality3::high(), 10);
}

} // namespace

void add_preferences(weft::App& app, const std::string& folder, std::optional<Quality> quality) {
    app.view().insert_resource(Detail{.from_flag = quality});
    weft::add_settings(app, Preferences{}, {.folder = folder});
    weft::add_settings_screen(app, {.buses = {weft::Bus::Master, weft::Bus::Effects, weft::Bus::Ambience},
                                    .sample_sound = "place.ogg",
                                    .reserved = {Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5,
                                                 Key::Digit6, Key::Digit7, Key::Digit8, Key::Digit9, Key::E, Key::R,
                                                 Key::H, Key::M, Key::F3, PadButton::North, PadButton::Left},
                                    .more = offer_preferences});
    app.add_system<apply_preferences>(Phase::Controls);
}

} // namespace voxels
