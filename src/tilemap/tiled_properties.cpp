#include "tiled_properties.hpp"

#include <algorithm>

namespace weft::detail::tilemap::tiled {
namespace {

constexpr int max_property_depth = 32;

/// Keeps the last of each name.
std::vector<Property> by_name(std::vector<Property> properties) {
    std::map<std::string_view, Property*> last;
    for (Property& property : properties) last[property.name] = &property;
    std::vector<Property> sorted;
    sorted.reserve(last.size());
    for (const auto& [name, property] : last) sorted.push_back(std::move(*property));
    return sorted;
}

/// JSON gives no types for the members of a class.
std::string_view type_by_look(JsonNode value) {
    switch (value.kind()) {
    case JsonKind::Bool: return "bool";
    case JsonKind::Number: return value.text().find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    case JsonKind::Array: return "list";
    case JsonKind::Object: return "class";
    default: return "string";
    }
}

/// Only the field that a member fills can tell whether its text is a path, and only the reader knows what that is
/// measured from. So text that could be one holds the asset that it would name.
void offer_as_file(Property& member, AssetId written_in) {
    const std::string_view text = member.text;
    if (member.kind != Property::Kind::Text || text.find('.') == std::string_view::npos) return;
    if (text.find('\n') != std::string_view::npos || text.find("://") != std::string_view::npos) return;
    member.parts.push_back({.kind = Property::Kind::File, .text = std::string(beside(written_in, text).path())});
}

class PropertyReader {
public:
    PropertyReader(Sources& sources, std::string_view owner) : sources_(sources), owner_(owner) {}

    /// From a list of typed entries, or a dictionary.
    std::vector<Property> members(const Node& holder, const std::optional<Node>& types = {}, int depth = 0) {
        std::vector<Property> all;
        if (holder.json().is(JsonKind::Object)) {
            std::map<std::string_view, std::string_view> type_of;
            if (types)
                for (const JsonNode type : types->json()) type_of[type.key()] = type.text();
            for (const JsonNode value : holder.json()) {
                all.push_back(read(value.key(), type_of[value.key()], holder.part(value), depth));
                if (depth > 0) offer_as_file(all.back(), holder.file());
            }
        } else {
            for (const Node& entry : holder.parts()) all.push_back(typed(entry.text("name"), entry, depth));
        }
        return by_name(std::move(all));
    }

private:
    Property typed(std::string_view name, const Node& entry, int depth) {
        const std::string_view type = entry.text("type");
        if (const auto value = entry.find("value")) return read(name, type, *value, depth);
        return unset(name, type);
    }

    static Property unset(std::string_view name, std::string_view type) {
        using enum Property::Kind;
        constexpr std::pair<std::string_view, Property::Kind> kinds[]{{"", Text},    {"string", Text}, {"bool", Bool},
                                                                      {"int", Int},  {"float", Float}, {"class", Class},
                                                                      {"list", List}};
        Property property{.name = std::string(name)};
        for (const auto& [spelling, kind] : kinds)
            if (type == spelling) property.kind = kind;
        return property;
    }

    Property read(std::string_view name, std::string_view type, const Node& at, int depth) {
        const std::string subject =
            name.empty() ? std::string(at.subject()) : concat(owner_, ", property ", in_quotes(name));
        const Node value = at.about(subject);
        if (depth > max_property_depth) value.fail(concat("is nested more than ", max_property_depth, " deep"));
        if (type.empty()) type = type_by_look(value.json());
        Property property = unset(name, type);
        if (!value.json().has_parts() && value.as_text().empty()) return property;

        if (type == "string") {
            property.text = value.as_text();
        } else if (type == "bool") {
            property.number = value.as_flag() ? 1 : 0;
        } else if (type == "int" || type == "float") {
            property.number = value.as_number();
            if (property.number != math::floor(property.number)) property.kind = Property::Kind::Float;
        } else if (type == "color") {
            property.kind = Property::Kind::Color;
            property.color = value.as_color();
        } else if (type == "file") {
            const bool address = value.as_text().find("://") != std::string_view::npos;
            property.kind = address ? Property::Kind::Text : Property::Kind::File;
            property.text = address ? value.as_text() : beside(value.file(), value.as_text()).path();
        } else if (type == "object") {
            if (value.as_number() == 0) return property;
            const auto id = parse_gid(value.as_text());
            if (!id) value.fail(concat("refers to ", in_quotes(value.as_text()), ", which is not an object's id"));
            property.kind = Property::Kind::Object;
            property.text = std::to_string(*id);
        } else if (type == "class") {
            property.parts = members(value, {}, depth + 1);
        } else if (type == "list") {
            property.parts = items(value, depth + 1);
        } else {
            sources_.warn(value.message(concat("has the unknown type ", in_quotes(type), ", and is read as it looks")));
            return read(name, {}, at, depth);
        }
        return property;
    }

    std::vector<Property> items(const Node& list, int depth) {
        if (!list.json().is(JsonKind::Array)) list.fail("is a list, so its value must be in [ ]");
        std::vector<Property> all;
        for (const JsonNode json : list.json()) {
            const Node item = list.part(json);
            all.push_back(item.has("value") || item.has("type") ? typed({}, item, depth) : read({}, {}, item, depth));
        }
        return all;
    }

    Sources& sources_;
    std::string_view owner_;
};

} // namespace

Properties read_properties(Sources& sources, const Node& owner) {
    const auto properties = owner.find("properties");
    return properties ? read_dictionary(sources, *properties, owner.object("propertytypes")) : Properties{};
}

Properties read_dictionary(Sources& sources, const Node& values, const std::optional<Node>& types) {
    return {PropertyReader(sources, values.subject()).members(values, types)};
}

Properties merged(Properties base, Properties own) {
    if (base.all.empty()) return own;
    std::ranges::move(own.all, std::back_inserter(base.all));
    return {by_name(std::move(base.all))};
}

std::optional<bool> switch_of(const Properties& properties, std::string_view name) {
    const Property* found = properties.find(name);
    if (found == nullptr) return {};
    if (found->kind == Property::Kind::Bool) return found->number != 0;
    if (found->text == "true" || found->text == "false") return found->text == "true";
    return {};
}

std::size_t bytes_in(std::span<const Property> properties) {
    std::size_t bytes = 0;
    for (const Property& each : properties) bytes += 128 + each.name.size() + each.text.size() + bytes_in(each.parts);
    return bytes;
}

} // namespace weft::detail::tilemap::tiled
