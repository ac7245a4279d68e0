#include <weft/app/settings.hpp>

#include "../launch.hpp"
#include "control_parts.hpp"
#include "stored_controls.hpp"
#include "stored_struct.hpp"

#include <weft/app/app_control.hpp>
#include <weft/audio/audio.hpp>
#include <weft/core/log.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/save/slots.hpp>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

/// In the order of `Bus`. They are part of the format.
const std::array<std::string, 6> bus_keys{"Master", "Effects", "Ambience", "Speech", "Music", "Interface"};
const std::array<std::string, 6> section_keys{"weft", "format", "fullscreen", "volume", "controls", "game"};

std::filesystem::path settings_path(World& view, const SettingsOptions& options) {
    if (!options.folder.empty()) return options.folder / "settings.json";
    if (view.resource<AppControl>().headless) return {};
    const SaveSlots slots(view.resource<Launch>().name);
    if (!slots.folder().empty()) return slots.folder().parent_path() / "settings.json";
    log::warning("settings are not kept: there is no data folder; set HOME or XDG_DATA_HOME");
    return {};
}

} // namespace

/// Keeps the file and the view in step.
class SettingsKeeper {
public:
    SettingsKeeper(World& view, const TypeInfo* game, const SettingsOptions& options)
        : file(settings_path(view, options)), controls(file, view.resource<Bindings>()), view_(&view),
          game_type_(game) {
        file.check_keys({}, section_keys);
        read_fullscreen();
        read_volumes();
        if (game != nullptr) game_.emplace(file, *write_resource(view, *game));
    }
    SettingsKeeper(const SettingsKeeper&) = delete;
    SettingsKeeper& operator=(const SettingsKeeper&) = delete;

    [[nodiscard]] float volume(Bus bus) const { return levels_.at(static_cast<std::size_t>(bus)); }

    void set_volume(Bus bus, float level) {
        apply_volume(bus, level);
        file.put({"volume", bus_keys[static_cast<std::size_t>(bus)]},
                 level == 1 ? std::nullopt : std::optional(JsonValue::of_number(level)));
    }

    void reset_preferences() {
        for (std::size_t bus = 0; bus < bus_keys.size(); ++bus) set_volume(static_cast<Bus>(bus), 1);
        fullscreen_ = view_->resource<AppControl>().fullscreen = view_->resource<Launch>().fullscreen_by_default;
        file.put({"fullscreen"}, std::nullopt);
        if (const std::optional<Value> live = game()) game_->reset(*live);
    }

    void notice_changes() {
        if (const bool now = view_->resource<AppControl>().fullscreen; std::exchange(fullscreen_, now) != now) {
            const bool as_default = now == view_->resource<Launch>().fullscreen_by_default;
            file.put({"fullscreen"}, as_default ? std::nullopt : std::optional(JsonValue::of_bool(now)));
        }
        if (const std::optional<Value> live = game()) game_->notice_changes(*live);
    }

    SettingsFile file;
    StoredControls controls;

private:
    std::optional<Value> game() { return game_ ? write_resource(*view_, *game_type_) : std::nullopt; }

    void read_fullscreen() {
        bool& fullscreen = view_->resource<AppControl>().fullscreen;
        file.read({"fullscreen"}, [&](const JsonValue& value) {
            if (!value.is(JsonKind::Bool)) throw Error(concat("expected true or false, not ", value.shown()));
            if (!view_->resource<Launch>().display_flag_given) fullscreen = value.text == "true";
        });
        fullscreen_ = fullscreen;
    }

    void read_volumes() {
        levels_.fill(1);
        file.check_keys({"volume"}, bus_keys);
        for (std::size_t bus = 0; bus < bus_keys.size(); ++bus)
            file.read({"volume", bus_keys[bus]},
                      [&](const JsonValue& value) { apply_volume(static_cast<Bus>(bus), number_within(value, 0, 1)); });
    }

    void apply_volume(Bus bus, float level) {
        view_->resource<Audio>().set_user_gain(bus, level * level);
        levels_[static_cast<std::size_t>(bus)] = level;
    }

    World* view_;
    const TypeInfo* game_type_;
    std::optional<StoredStruct> game_;
    std::array<float, 6> levels_{};
    bool fullscreen_ = false;
};

namespace {

struct SettingsAdopter {
    std::shared_ptr<SettingsKeeper> keeper;

    void update() const { keeper->controls.adopt_new_actions(); }
};

struct SettingsWriter {
    std::shared_ptr<SettingsKeeper> keeper;

    void update(const FrameTime& time) const {
        keeper->notice_changes();
        keeper->file.pass_time(time.real_dt);
    }

    void on_destroy() const {
        keeper->notice_changes();
        keeper->file.write_changes();
    }
};

} // namespace

void add_settings(App& app, const TypeInfo* game, const SettingsOptions& options) {
    if (app.view().try_resource<UserSettings>() != nullptr)
        throw Error("the app already has its settings; call add_settings once, and before add_settings_screen");
    const auto keeper = std::make_shared<SettingsKeeper>(app.view(), game, options);
    app.view().insert_resource(UserSettings(keeper));
    app.add_system(Phase::Controls, SettingsAdopter{keeper}, {.priority = first_priority, .name = "weft::controls"});
    app.add_system(Phase::Draw, SettingsWriter{keeper}, {.priority = last_priority, .name = "weft::settings"});
}

} // namespace detail

float UserSettings::volume(Bus bus) const {
    return keeper_->volume(bus);
}

void UserSettings::set_volume(Bus bus, float level) {
    if (math::is_nan(level)) throw Error("a volume cannot be NaN");
    keeper_->set_volume(bus, math::clamp(level, 0, 1));
}

std::span<const Control> UserSettings::controls(ActionId action, int player) const {
    const auto* entry = keeper_->controls.find(action, player);
    return entry == nullptr ? std::span<const Control>() : entry->chosen;
}

std::span<const Control> UserSettings::default_controls(ActionId action, int player) const {
    const auto* entry = keeper_->controls.find(action, player);
    return entry == nullptr ? std::span<const Control>() : entry->defaults;
}

std::string UserSettings::hint(ActionId action, int player) const {
    const std::span<const Control> all = controls(action, player);
    if (all.empty()) return label_of(no_key);
    const auto keys = std::ranges::find(all, detail::DeviceKind::Keyboard, detail::device_of);
    if (keys == all.end()) return label_of(all.front());
    return detail::directions_of(*keys) == 1 ? detail::input_label(*keys) : label_of(*keys);
}

void UserSettings::rebind(ActionId action, std::vector<Control> controls, int player) {
    keeper_->controls.rebind(action, std::move(controls), player);
}

void UserSettings::reset_controls() {
    keeper_->controls.reset();
}

void UserSettings::reset_preferences() {
    keeper_->reset_preferences();
}

const std::filesystem::path& UserSettings::file() const {
    return keeper_->file.path();
}

const std::string& UserSettings::problem() const {
    return keeper_->file.problem();
}

} // namespace weft
