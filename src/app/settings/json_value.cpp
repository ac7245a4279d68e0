#include "json_value.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/save/schema.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail {
namespace {

void add_to_tree(const JsonValue& value, JsonTree& tree) {
    const std::uint32_t index = tree.add(value.kind, value.key, value.text);
    for (const JsonValue& part : value.parts) add_to_tree(part, tree);
    if (value.kind >= JsonKind::Array) tree.close(index);
}

void append_indented(std::string& text, JsonNode node, std::size_t indent) {
    if (!node.is(JsonKind::Object) || node.count() == 0) {
        append_json(text, node);
        return;
    }
    std::string_view before = "{\n";
    for (const JsonNode part : node) {
        text += std::exchange(before, ",\n");
        text.append(indent + 2, ' ');
        append_json_text(text, part.key());
        text += ": ";
        append_indented(text, part, indent + 2);
    }
    text += concat('\n', std::string(indent, ' '), '}');
}

} // namespace

JsonValue JsonValue::from(JsonNode node) {
    JsonValue value{.kind = node.kind(), .line = node.line()};
    value.text = node.text();
    value.key = node.key();
    for (const JsonNode part : node) value.parts.push_back(from(part));
    return value;
}

JsonValue JsonValue::of_number(float number) {
    return {JsonKind::Number, concat(number)};
}

const JsonValue* JsonValue::find(std::string_view wanted) const {
    if (!is(JsonKind::Object)) return nullptr;
    const auto found = std::ranges::find(parts, wanted, &JsonValue::key);
    return found == parts.end() ? nullptr : &*found;
}

const JsonValue* JsonValue::find_path(std::span<const std::string> path) const {
    if (path.empty()) return this;
    const JsonValue* part = find(path.front());
    return part == nullptr ? nullptr : part->find_path(path.subspan(1));
}

void JsonValue::put(std::span<const std::string> path, std::optional<JsonValue> value) {
    if (!value && find_path(path) == nullptr) return;
    if (!is(JsonKind::Object)) {
        kind = JsonKind::Object;
        text.clear();
        parts.clear();
    }
    if (find(path.front()) == nullptr) add(path.front(), {});
    const auto part = std::ranges::find(parts, path.front(), &JsonValue::key);
    if (path.size() > 1) {
        part->put(path.subspan(1), std::move(value));
        if (part->parts.empty()) parts.erase(part);
    } else if (value) {
        *part = *std::move(value);
        part->key = path.front();
    } else {
        parts.erase(part);
    }
}

void JsonValue::add(std::string name, JsonValue value) {
    value.key = std::move(name);
    parts.push_back(std::move(value));
}

JsonTree JsonValue::to_tree() const {
    JsonTree tree;
    add_to_tree(*this, tree);
    return tree;
}

std::string JsonValue::to_text() const {
    std::string lines;
    append_indented(lines, to_tree().root(), 0);
    return lines + '\n';
}

float number_within(const JsonValue& value, float low, float high) {
    float number = 0;
    const bool read =
        value.is(JsonKind::Number) &&
        std::from_chars(value.text.data(), value.text.data() + value.text.size(), number).ec == std::errc();
    if (!read || number < low || number > high)
        throw Error(concat("expected a number from ", low, " to ", high, ", not ", value.shown()));
    return number;
}

} // namespace weft::detail
