#include <weft/save/detail/json_tree.hpp>

#include "names.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/save/schema.hpp>

#include <algorithm>

namespace weft {
namespace {

using detail::JsonKind, detail::JsonNode;

constexpr std::string_view line_prefix = "line ";

void append_hex(std::string& json, char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    json += digits[static_cast<unsigned char>(byte) >> 4U];
    json += digits[static_cast<unsigned char>(byte) & 15U];
}

void append_quoted(std::string& json, std::string_view text) {
    json += '"';
    for (const char letter : text) {
        switch (letter) {
        case '"': json += "\\\""; break;
        case '\\': json += "\\\\"; break;
        case '\n': json += "\\n"; break;
        case '\t': json += "\\t"; break;
        default:
            if (static_cast<unsigned char>(letter) >= ' ') {
                json += letter;
            } else {
                json += "\\u00";
                append_hex(json, letter);
            }
        }
    }
    json += '"';
}

void append_parts(std::string& json, JsonNode node) {
    // A key that JSON cannot hold makes its map a list of pairs, as maps with other keys than text are.
    bool as_pairs = false;
    for (const JsonNode part : node) as_pairs |= !detail::is_utf8(part.key());
    const bool as_object = node.is(JsonKind::Object) && !as_pairs;
    json += as_object ? '{' : '[';
    for (const JsonNode part : node) {
        if (part.index() != node.index() + 1) json += ", ";
        if (as_object) {
            append_quoted(json, part.key());
            json += ": ";
        } else if (as_pairs) {
            json += '[';
            append_json_text(json, part.key());
            json += ", ";
        }
        append_json(json, part);
        if (as_pairs) json += ']';
    }
    json += as_object ? '}' : ']';
}

} // namespace

void append_json_text(std::string& json, std::string_view text) {
    if (detail::is_utf8(text)) {
        append_quoted(json, text);
        return;
    }
    json += R"({"hex": ")";
    for (const char byte : text) append_hex(json, byte);
    json += "\"}";
}

namespace detail {

std::uint32_t JsonTree::add(JsonKind kind, std::string_view key, std::string_view text, std::size_t line) {
    constexpr std::size_t last_line = (1U << 29U) - 1;
    if (entries_.size() == max_json_values || pool_.size() + key.size() + text.size() > UINT32_MAX)
        fail_at(line, concat("is too large: the limit is ", max_json_values, " values and 4 GiB of their text"));
    entries_.push_back({static_cast<std::uint32_t>(pool_.size()), static_cast<std::uint32_t>(key.size()),
                        static_cast<std::uint32_t>(text.size()),
                        static_cast<std::uint32_t>(std::min(line, last_line) & last_line),
                        static_cast<std::uint32_t>(kind) & 7U});
    pool_ += key;
    pool_ += text;
    return static_cast<std::uint32_t>(entries_.size() - 1);
}

void JsonTree::reserve(std::size_t values, std::size_t text) {
    entries_.reserve(std::min(values, max_json_values));
    pool_.reserve(text);
}

void JsonTree::clear() {
    entries_.clear();
    pool_.clear();
}

std::size_t JsonNode::count() const {
    std::size_t parts = 0;
    for (Iterator part = begin(); part != end(); ++part) ++parts;
    return parts;
}

std::optional<JsonNode> JsonNode::find(std::string_view wanted) const {
    if (!is(JsonKind::Object)) return {};
    for (const JsonNode part : *this)
        if (part.key() == wanted) return part;
    return {};
}

void append_json(std::string& text, JsonNode node) {
    switch (node.kind()) {
    case JsonKind::Null: text += "null"; break;
    case JsonKind::Bool:
    case JsonKind::Number: text += node.text(); break;
    case JsonKind::Text: append_json_text(text, node.text()); break;
    default: append_parts(text, node);
    }
}

std::string excerpt(JsonNode node) {
    constexpr std::size_t longest = 60;
    if (node.end_index() - node.index() > longest) return node.is(JsonKind::Array) ? "[...]" : "{...}";
    std::string text;
    append_json(text, node);
    if (text.size() <= longest) return text;
    text.resize(longest);
    while (!is_utf8(text)) text.pop_back();
    return text + "...";
}

bool is_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        if (lead < 0x80) continue;
        const std::size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
        if (lead < 0xc2 || lead > 0xf4 || more > text.size() - at) return false;
        std::uint32_t point = lead & (0x3fU >> more);
        for (const char byte : text.substr(at, more)) {
            if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80) return false;
            point = point << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
        }
        const bool overlong = (more == 2 && point < 0x800) || (more == 3 && point < 0x10000);
        if (overlong || point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) return false;
        at += more;
    }
    return true;
}

void fail_at(std::size_t line, std::string_view cause) {
    throw Error(line > 0 ? concat(line_prefix, line, ": ", cause) : std::string(cause));
}

std::string in_file(std::string_view name, std::string_view message) {
    if (message.starts_with(line_prefix)) return concat(name, ":", message.substr(line_prefix.size()));
    return concat(name, ": ", message);
}

void require_kind(JsonNode node, JsonKind kind, std::string_view what) {
    if (node.is(kind)) return;
    fail_at(node.line(), concat(what, " must be ", kind == JsonKind::Array ? "a list in [ ]" : "an object in { }",
                                ", not ", excerpt(node)));
}

void require_keys(JsonNode object, std::initializer_list<std::string_view> known) {
    for (const JsonNode part : object) {
        if (std::ranges::find(known, part.key()) == known.end())
            fail_at(part.line(), concat("unknown key '", part.key(), "'", suggestion(part.key(), known)));
        if (object.find(part.key())->index() != part.index())
            fail_at(part.line(), concat("'", part.key(), "' is given twice"));
    }
}

} // namespace detail
} // namespace weft
