#pragma once

#include "json_value.hpp"

#include <weft/core/function_ref.hpp>

#include <filesystem>

namespace weft::detail {

/// The keys that lead to an entry.
using SettingPath = std::vector<std::string>;

/// `settings.json`, held whole, so that what this program does not understand is written back.
class SettingsFile {
public:
    /// With an empty path, the entries last only for this run.
    explicit SettingsFile(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    [[nodiscard]] const JsonValue* find(const SettingPath& place) const { return root_.find_path(place); }
    /// Calls `use` if there is such an entry, and warns of what it throws.
    void read(const SettingPath& place, FunctionRef<void(const JsonValue&)> use) const;
    /// Warns if the entry is not an object, and of each of its keys that is not `known`.
    void check_keys(const SettingPath& place, std::span<const std::string> known) const;
    void warn(const SettingPath& place, const JsonValue& value, std::string_view cause) const;

    /// With no value, it removes the entry.
    void put(const SettingPath& place, std::optional<JsonValue> value);
    /// Writes once the entries have been left alone for a while, so that dragging a slider costs one write.
    void pass_time(float seconds);
    void write_changes();

private:
    void load();
    void drop_repeats(JsonValue& object, SettingPath& place) const;
    void set_aside(std::string_view cause);
    void leave_alone(std::string_view cause);

    std::filesystem::path path_;
    JsonValue root_;
    std::string written_;
    std::string problem_;
    std::optional<float> seconds_since_change_;
    bool writable_;
};

} // namespace weft::detail
