#include "tiled_node.hpp"

#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail::tilemap::tiled {
namespace {

/// Files from before 1.0 have no "type", and worlds and projects may have none.
std::string_view kind_of_file(const Node& root) {
    if (const auto type = root.find("type"); type && type->json().is(JsonKind::Text)) return type->as_text();
    if (root.has("layers") || root.has("orientation")) return "map";
    if (root.has("tilewidth") || root.has("tiles")) return "tileset";
    if (root.has("object")) return "template";
    if (root.has("maps") || root.has("patterns")) return "world";
    if (root.has("folders") || root.has("propertyTypes")) return "project";
    return {};
}

} // namespace

std::optional<double> parse_number(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    text = text.substr(0, text.find_last_not_of(spaces) + 1);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size() || !math::is_finite(number)) return {};
    return number;
}

std::optional<std::uint32_t> parse_gid(std::string_view text) {
    std::uint32_t gid = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), gid);
    if (failure == std::errc() && end == text.data() + text.size()) return gid;
    const auto number = parse_number(text);
    if (!number || *number != math::floor(*number) || *number < -0x1p31 || *number >= 0x1p32) return {};
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(*number));
}

std::string Node::message(std::string_view predicate) const {
    return concat(file_.path(), ":", line(), ": ", subject_, " ", predicate);
}

void Node::fail(std::string_view predicate) const {
    throw Error(message(predicate));
}

void Node::refuse(std::string_view wanted) const {
    const std::string_view key = json_.key().substr(0, 80);
    fail(concat("has ", key, key.empty() ? "" : " ", excerpt(json_), ", which must be ", wanted));
}

std::optional<Node> Node::find(std::string_view key) const {
    const auto found = json_.find(key);
    if (!found || found->is(JsonKind::Null)) return {};
    return part(*found);
}

std::optional<Node> Node::filled(std::string_view key) const {
    const auto found = find(key);
    if (found && found->json_.is(JsonKind::Text) && found->json_.text().empty()) return {};
    return found;
}

std::optional<Node> Node::object(std::string_view key) const {
    const auto found = find(key);
    if (found && !found->json_.is(JsonKind::Object)) found->refuse("an object in { }");
    return found;
}

std::vector<Node> Node::list(std::string_view key) const {
    const auto found = find(key);
    if (!found) return {};
    if (!found->json_.is(JsonKind::Array)) found->refuse("a list in [ ]");
    return found->parts();
}

std::vector<Node> Node::parts() const {
    if (!json_.has_parts()) refuse("a list in [ ]");
    std::vector<Node> all;
    for (const JsonNode each : json_) {
        if (!each.is(JsonKind::Object)) part(each).refuse("an object in { }");
        all.push_back(part(each));
    }
    return all;
}

std::string_view Node::text(std::string_view key) const {
    const auto found = find(key);
    return found ? found->as_text() : std::string_view();
}

std::size_t Node::choice(std::string_view key, std::initializer_list<std::string_view> known) const {
    const auto found = filled(key);
    if (!found) return 0;
    const auto* match = std::ranges::find(known, found->as_text());
    if (match != known.end()) return static_cast<std::size_t>(match - known.begin());
    std::string wanted = "one of";
    for (const std::string_view name : known) wanted += concat(name == *known.begin() ? " " : ", ", name);
    found->refuse(wanted + suggestion(found->as_text().substr(0, 80), known));
}

bool Node::flag(std::string_view key, bool fallback) const {
    const auto found = filled(key);
    return found ? found->as_flag() : fallback;
}

float Node::number(std::string_view key, float fallback) const {
    const auto found = filled(key);
    if (!found) return fallback;
    const double value = found->as_number();
    if (math::abs(value) > max_coordinate) found->refuse("within a billion of zero");
    return static_cast<float>(value);
}

Vec2 Node::point(std::string_view x, std::string_view y, float fallback) const {
    return {number(x, fallback), number(y, fallback)};
}

int Node::whole(std::string_view key, int least, int most, std::optional<int> fallback) const {
    const auto found = filled(key);
    if (!found && !fallback) fail(concat("has no ", key));
    if (!found) return *fallback;
    const auto value = parse_number(found->json_.text());
    if (!value || *value != math::floor(*value) || *value < least || *value > most)
        found->refuse(concat("a whole number from ", least, " to ", most));
    return static_cast<int>(*value);
}

std::optional<Color> Node::color(std::string_view key) const {
    const auto found = filled(key);
    if (!found) return {};
    return found->as_color();
}

std::string_view Node::as_text() const {
    if (json_.has_parts()) refuse("text");
    return json_.text();
}

bool Node::as_flag() const {
    const std::string_view word = json_.text();
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    refuse("true, false, 1 or 0");
}

double Node::as_number() const {
    const auto value = parse_number(json_.text());
    if (!value) refuse("a number, such as 12 or -0.5");
    return *value;
}

Color Node::as_color() const {
    const std::optional<Color> value = parse_color(json_.text());
    if (!value) refuse("#RRGGBB or #AARRGGBB");
    return *value;
}

std::uint32_t Node::as_gid() const {
    const auto gid = parse_gid(json_.text());
    if (!gid) refuse("a tile id");
    return *gid;
}

JsonTree parse_file(AssetId file, std::span<const std::byte> bytes) {
    using namespace std::string_view_literals;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::size_t first = text.find_first_not_of("\xef\xbb\xbf\xfe\xff\0 \t\r\n"sv);
    try {
        return first != std::string_view::npos && text[first] == '<' ? parse_xml(bytes) : parse_json(bytes);
    } catch (const Error& error) {
        throw Error(in_file(file.path(), error.what()));
    }
}

void require_file_of(std::string_view kind, const Node& root) {
    const std::string_view actual = kind_of_file(root);
    if (actual == kind) return;
    const bool part = actual == "tileset" || actual == "template";
    const bool holder = actual == "world" || actual == "project";
    if (!part && !holder && actual != "map")
        throw Error(concat(root.file().path(), ": is not a Tiled ", kind, kind == "map" ? " or an LDtk project" : ""));
    const std::string_view cure = part ? "; load a map that uses it" : "; load one of its maps";
    throw Error(concat(root.file().path(), ": is a Tiled ", actual, ", not a ", kind, kind == "map" ? cure : ""));
}

} // namespace weft::detail::tilemap::tiled
