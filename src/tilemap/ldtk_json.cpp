#include "ldtk_json.hpp"

#include "written_text.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <array>
#include <charconv>

namespace weft::detail::tilemap::ldtk {
namespace {

std::optional<double> number_in(JsonNode node) {
    const std::string_view digits = node.text();
    double number = 0;
    if (!node.is(JsonKind::Number) ||
        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{})
        return std::nullopt;
    return number;
}

} // namespace

Subject Subject::part(std::string_view kind, std::string_view identifier) const {
    return {file, concat(kind, ' ', in_quotes(identifier), name.empty() ? "" : " of ", name)};
}

std::optional<Json> Json::find(std::string_view key) const {
    if (!is(JsonKind::Object)) fail_for_not_being("an object in { }");
    const std::optional<JsonNode> found = node_.find(key);
    if (!found || found->is(JsonKind::Null)) return std::nullopt;
    return Json(*found, *subject_, found->key());
}

Json Json::operator[](std::string_view key) const {
    const std::optional<Json> found = find(key);
    if (!found) fail(concat("lacks \"", key, '"', key_.empty() ? "" : concat(" in \"", key_, '"')));
    return *found;
}

std::vector<Json> Json::list(std::string_view key) const {
    std::vector<Json> items;
    if (const std::optional<Json> found = find(key))
        for (const Json item : *found) items.push_back(item);
    return items;
}

Json::Iterator Json::begin() const {
    if (!is(JsonKind::Array)) fail_for_not_being("a list in [ ]");
    return {node_.begin(), this};
}

std::size_t Json::count() const {
    if (!is(JsonKind::Array)) fail_for_not_being("a list in [ ]");
    return node_.count();
}

void Json::numbers(std::span<float> into, float least, float most) const {
    if (count() != into.size()) fail_for_not_being(concat("a list of ", into.size(), " numbers"));
    std::size_t filled = 0;
    for (const Json item : *this) into[filled++] = item.number(least, most);
}

Vec2 Json::pair(float least, float most) const {
    std::array<float, 2> both{};
    numbers(both, least, most);
    return {both[0], both[1]};
}

double Json::number() const {
    const std::optional<double> number = number_in(node_);
    if (!number) fail_for_not_being("a number");
    return *number;
}

float Json::number(float least, float most) const {
    const std::optional<double> number = number_in(node_);
    if (!number || *number < static_cast<double>(least) || *number > static_cast<double>(most))
        fail_for_not_being(concat("a number from ", least, " to ", most));
    return static_cast<float>(*number);
}

int Json::whole(int least, int most) const {
    const std::optional<double> number = number_in(node_);
    if (!number || *number < least || *number > most || math::floor(*number) != *number)
        fail_for_not_being(concat("a whole number", least == -max_int ? "" : concat(" from ", least, " to ", most)));
    return static_cast<int>(*number);
}

bool Json::flag() const {
    if (!is(JsonKind::Bool)) fail_for_not_being("true or false");
    return node_.text() == "true";
}

std::string_view Json::text() const {
    if (!is(JsonKind::Text)) fail_for_not_being("text in quotes");
    return node_.text();
}

std::string_view Json::id() const {
    constexpr std::size_t longest = 256;
    if (text().size() > longest) fail_for_not_being(concat("at most ", longest, " bytes long"));
    return text();
}

Color Json::color() const {
    const std::optional<Color> color = node_.text().starts_with('#') ? parse_color(node_.text()) : std::nullopt;
    if (!color) fail_for_not_being("a colour such as \"#ff8000\"");
    return *color;
}

float Json::number_or(std::string_view key, float fallback, float least, float most) const {
    const std::optional<Json> found = find(key);
    return found ? found->number(least, most) : fallback;
}

int Json::whole_or(std::string_view key, int fallback, int least, int most) const {
    const std::optional<Json> found = find(key);
    return found ? found->whole(least, most) : fallback;
}

bool Json::flag_or(std::string_view key, bool fallback) const {
    const std::optional<Json> found = find(key);
    return found ? found->flag() : fallback;
}

std::string_view Json::text_or(std::string_view key, std::string_view fallback) const {
    const std::optional<Json> found = find(key);
    return found ? found->text() : fallback;
}

std::string Json::message(std::string_view predicate) const {
    return concat(subject_->file.path(), ':', line(), ": ", subject_->name, subject_->name.empty() ? "" : " ",
                  predicate);
}

void Json::fail(std::string_view predicate) const {
    throw Error(message(predicate));
}

void Json::fail_for_not_being(std::string_view wanted) const {
    fail(concat("has ", excerpt(node_), key_.empty() ? "" : concat(" in \"", key_, '"'), ", which must be ", wanted));
}

} // namespace weft::detail::tilemap::ldtk
