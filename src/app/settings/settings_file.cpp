#include "settings_file.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/log.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

/// Rises only if an entry changes its meaning. New entries need no new format.
constexpr float settings_format = 1;
constexpr std::size_t largest_settings_file = std::size_t{1} << 20U;
constexpr float seconds_before_writing = 0.5F;

/// The format of the file. Throws as `fail_at` does if it is not one of settings.
float format_of(const JsonValue& root) {
    if (!root.is(JsonKind::Object)) fail_at(root.line, concat("settings must be an object in { }, not ", root.shown()));
    if (const JsonValue* kind = root.find("weft"); kind != nullptr && kind->text != "settings")
        fail_at(kind->line, concat(R"("weft" must be "settings", not )", kind->shown()));
    const JsonValue* format = root.find("format");
    try {
        return format == nullptr ? 1 : number_within(*format, 1, 9999);
    } catch (const Error& error) {
        fail_at(format->line, concat("format: ", error.what()));
    }
}

} // namespace

SettingsFile::SettingsFile(fs::path path) : path_(std::move(path)), writable_(!path_.empty()) {
    if (writable_) load();
    if (root_.find("weft") == nullptr) root_.add("weft", JsonValue::of_text("settings"));
    if (root_.find("format") == nullptr) root_.add("format", JsonValue::of_number(settings_format));
    written_ = root_.to_text();
}

void SettingsFile::load() {
    if (std::error_code unknown; !exists(path_, unknown) && !unknown) return;
    const Result<std::vector<std::byte>> bytes = read_file(path_, largest_settings_file);
    if (!bytes) {
        leave_alone(bytes.error().what());
        return;
    }
    try {
        const JsonTree tree = parse_json(*bytes);
        JsonValue root = JsonValue::from(tree.root());
        SettingPath place;
        drop_repeats(root, place);
        if (const float format = format_of(root); format > settings_format) {
            leave_alone(concat(path_.string(), ':', root.find("format")->line, ": format ", format,
                               " is newer than this program, which reads format ", settings_format));
            return;
        }
        root_ = std::move(root);
    } catch (const Error& error) {
        set_aside(in_file(path_.string(), error.what()));
    }
}

void SettingsFile::drop_repeats(JsonValue& object, SettingPath& place) const {
    if (!object.is(JsonKind::Object)) return;
    std::set<std::string> seen;
    std::vector<JsonValue> kept;
    std::ranges::reverse(object.parts);
    for (JsonValue& part : object.parts) {
        place.push_back(part.key);
        if (seen.insert(part.key).second)
            drop_repeats(kept.emplace_back(std::move(part)), place);
        else
            warn(place, part, "it is given again further on, and the last counts");
        place.pop_back();
    }
    std::ranges::reverse(kept);
    object.parts = std::move(kept);
}

void SettingsFile::set_aside(std::string_view cause) {
    std::error_code failure;
    fs::path aside = path_.parent_path() / "settings.damaged.json";
    for (int number = 2; exists(aside, failure); ++number)
        aside.replace_filename(concat("settings.damaged-", number, ".json"));
    fs::rename(path_, aside, failure);
    if (failure) {
        leave_alone(cause);
        return;
    }
    problem_ = concat(cause, "; it is kept as ", aside.filename().string(), ", and the defaults are used");
    log::warning(problem_);
}

void SettingsFile::leave_alone(std::string_view cause) {
    writable_ = false;
    problem_ = concat(cause, "; it is left as it is, and changes last only until the game ends");
    log::warning(problem_);
}

void SettingsFile::read(const SettingPath& place, FunctionRef<void(const JsonValue&)> use) const {
    const JsonValue* value = find(place);
    if (value == nullptr) return;
    try {
        use(*value);
    } catch (const Error& error) {
        warn(place, *value, error.what());
    }
}

void SettingsFile::check_keys(const SettingPath& place, std::span<const std::string> known) const {
    read(place, [&](const JsonValue& object) {
        if (!object.is(JsonKind::Object)) throw Error(concat("expected an object in { }, not ", object.shown()));
        const std::vector<std::string_view> names(known.begin(), known.end());
        for (const JsonValue& part : object.parts)
            if (std::ranges::count(names, part.key) == 0)
                warn(place, part, concat("'", part.key, "' is not known to this version", suggestion(part.key, names)));
    });
}

void SettingsFile::warn(const SettingPath& place, const JsonValue& value, std::string_view cause) const {
    std::string keys;
    for (const std::string& key : place) keys += concat(key, &key == &place.back() ? ": " : ".");
    log::warning(path_.string(), ':', value.line, ": ", keys, cause);
}

void SettingsFile::put(const SettingPath& place, std::optional<JsonValue> value) {
    root_.put(place, std::move(value));
    seconds_since_change_ = 0;
}

void SettingsFile::pass_time(float seconds) {
    if (!seconds_since_change_) return;
    *seconds_since_change_ += seconds;
    if (*seconds_since_change_ >= seconds_before_writing) write_changes();
}

void SettingsFile::write_changes() {
    seconds_since_change_.reset();
    std::string text = root_.to_text();
    if (!writable_ || text == written_) return;
    std::error_code failure;
    create_directories(path_.parent_path(), failure);
    const Result<> written = failure
                                 ? Error(concat(path_.parent_path().string(), ": cannot be made: ", failure.message()))
                                 : write_file(path_, std::as_bytes(std::span(text)));
    if (written) {
        written_ = std::move(text);
        problem_.clear();
    } else if (std::string cause = concat("the settings were not saved: ", written.error().what()); cause != problem_) {
        problem_ = std::move(cause);
        log::warning(problem_);
    }
}

} // namespace weft::detail
