#pragma once

#include <weft/save/detail/json_tree.hpp>

namespace weft::detail {

/// JSON that can be edited. What nobody edits is written back as it was read, in its order and with its digits.
struct JsonValue {
    JsonKind kind = JsonKind::Object;
    std::string text;
    std::vector<JsonValue> parts;
    std::string key;
    std::size_t line = 0;

    [[nodiscard]] static JsonValue from(JsonNode node);
    [[nodiscard]] static JsonValue of_text(std::string text) { return {JsonKind::Text, std::move(text)}; }
    [[nodiscard]] static JsonValue of_number(float number);
    [[nodiscard]] static JsonValue of_bool(bool value) { return {JsonKind::Bool, value ? "true" : "false"}; }

    [[nodiscard]] bool is(JsonKind wanted) const { return kind == wanted; }
    /// Null unless it is an object with that key.
    [[nodiscard]] const JsonValue* find(std::string_view wanted) const;
    [[nodiscard]] const JsonValue* find_path(std::span<const std::string> path) const;

    /// Makes the objects on the way. With no value, it removes the entry and the objects that this empties.
    void put(std::span<const std::string> path, std::optional<JsonValue> value);
    void add(std::string name, JsonValue value);

    [[nodiscard]] JsonTree to_tree() const;
    /// Indented, with each list on one line.
    [[nodiscard]] std::string to_text() const;
    /// Cut short, for a message.
    [[nodiscard]] std::string shown() const { return excerpt(to_tree().root()); }
};

/// Throws unless it is a number from `low` to `high`.
[[nodiscard]] float number_within(const JsonValue& value, float low, float high);

} // namespace weft::detail
