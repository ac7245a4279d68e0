// Writes a property as the JSON that a prefab would have for it, so that the two share their rules and their errors.

#include "fields.hpp"
#include "loose_names.hpp"
#include "written_text.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/authoring.hpp>

#include <charconv>

namespace weft::detail::tilemap {
namespace {

constexpr std::size_t max_depth = 128;

/// The type that the JSON is read as, past any optional. Null stands for one that is not known, which the placer
/// will refuse.
const TypeInfo* unwrapped(const TypeInfo* type) {
    while (type != nullptr && (type->kind == TypeKind::Optional || type->kind == TypeKind::Shared))
        type = type->elements[0];
    return type;
}

bool is_kind(const TypeInfo* type, TypeKind kind) {
    return type != nullptr && type->kind == kind;
}

struct Member {
    std::string_view key;
    const TypeInfo* type = nullptr;
};

Member member_of(const TypeInfo* holder, std::string_view name) {
    holder = unwrapped(holder);
    if (is_kind(holder, TypeKind::Map)) return {name, holder->elements[1]};
    if (is_kind(holder, TypeKind::Variant)) {
        for (const TypeInfo* alternative : holder->elements)
            if (is_called(*alternative, name)) return {alternative->name, alternative};
    }
    if (is_kind(holder, TypeKind::Struct)) {
        if (const Field* field = find_loosely(holder->fields, name)) return {field->name, field->type};
        for (const Field& field : holder->fields)
            if (std::ranges::count(field.former_names, name) > 0) return {field.name, field.type};
    }
    return {name};
}

bool is_numeric(const TypeInfo* type) {
    return is_kind(type, TypeKind::Bool) || is_kind(type, TypeKind::Int) || is_kind(type, TypeKind::UInt) ||
           is_kind(type, TypeKind::Float);
}

/// A new property of Tiled's is empty text, and so is an unset colour or file in a class in its JSON.
bool is_blank(const Property& property, const TypeInfo* type) {
    if (property.kind != Property::Kind::Text || !property.text.empty()) return property.kind == Property::Kind::None;
    return is_numeric(type) || is_kind(type, TypeKind::Entity) || type == &type_of<Color>() ||
           type == &type_of<AssetId>();
}

/// What was left empty in the editor leaves the field as the prefab has it, unless the field can be empty too.
bool fills_nothing(const Property& property, const TypeInfo* type) {
    return is_blank(property, unwrapped(type)) && type != nullptr && type->kind != TypeKind::Optional &&
           type->kind != TypeKind::Entity;
}

/// Follows `path` to the first entry of a map that it names, and leaves it with the steps after that.
std::optional<Value> entry_along(Value at, std::span<const std::string_view>& path) {
    for (std::size_t step = 0; step < path.size();) {
        const TypeInfo& type = at.type();
        const Member member = member_of(&type, path[step]);
        if (member.type == nullptr) break;
        if (type.kind == TypeKind::Optional || type.kind == TypeKind::Shared) {
            if (at.count() == 0) break;
            at = at.element(0);
        } else if (type.kind == TypeKind::Map) {
            if (type.elements[0]->kind != TypeKind::Text) break;
            OwnedValue key(*type.elements[0]);
            key.get().set_text(path[step]);
            path = path.subspan(step + 1);
            return at.insert(key.get());
        } else {
            at = type.kind == TypeKind::Variant ? at.element(0) : at.field(member.key);
            if (&at.type() != member.type) break;
            ++step;
        }
    }
    return {};
}

/// As a set of collision layers is, which may be just one number.
bool is_parsed_from_text(const TypeInfo* type) {
    return is_kind(type, TypeKind::Text) && type != &type_of<std::string>() && type != &type_of<AssetId>();
}

bool spells_a_number(std::string_view text) {
    double number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && end == text.data() + text.size();
}

/// Tiled writes a set of flags as "Fire,Ice", and the empty set as "".
std::optional<std::int64_t> enum_value(const TypeInfo& type, std::string_view names) {
    std::int64_t value = 0;
    while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(','));
        const Enumerator* found = find_loosely(type.enumerators, name);
        if (found == nullptr) return {};
        value |= found->value;
        names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
    return value;
}

class PropertyJson {
public:
    explicit PropertyJson(Vec2 origin) : origin_(origin) {}

    [[nodiscard]] JsonNode root() const { return tree_.root(); }

    void add_at(std::span<const std::string_view> path, const Property& property, Member member) {
        if (path.empty()) return add(property, member, 0);
        const std::uint32_t object = tree_.add(JsonKind::Object, member.key);
        add_at(path.subspan(1), property, member_of(member.type, path.front()));
        tree_.close(object);
    }

private:
    using Kind = Property::Kind;

    void add_unless_blank(const Property& property, Member member, std::size_t depth) {
        if (!fills_nothing(property, member.type)) add(property, member, depth);
    }

    void add(const Property& property, Member member, std::size_t depth) {
        if (depth > max_depth) throw Error(concat("it nests more than ", max_depth, " deep"));
        const std::string_view key = member.key;
        const TypeInfo* type = unwrapped(member.type);
        const auto require = [&](const TypeInfo& wanted, std::string_view what) {
            if (type != nullptr && type != &wanted)
                throw Error(concat(what, " fills a ", wanted.name, ", but '", key, "' is of type ", type->name));
        };
        switch (is_blank(property, type) ? Kind::None : property.kind) {
        case Kind::None: tree_.add(JsonKind::Null, key); break;
        case Kind::Bool: tree_.add(JsonKind::Bool, key, concat(property.number != 0)); break;
        case Kind::Int:
            // Tiled's JSON gives no types for the members of a class, so a reference there is a bare number.
            if ((depth > 0 && is_kind(type, TypeKind::Entity)) || is_parsed_from_text(type)) {
                tree_.add(JsonKind::Text, key, std::to_string(math::to_int(property.number)));
                break;
            }
            [[fallthrough]];
        case Kind::Float: tree_.add(JsonKind::Number, key, concat(property.number)); break;
        case Kind::Text: {
            const bool as_file = type == &type_of<AssetId>() && !property.parts.empty();
            add_text(key, as_file ? property.parts.front().text : property.text, type);
            break;
        }
        case Kind::File: add_text(key, property.text, is_kind(type, TypeKind::Entity) ? type : nullptr); break;
        case Kind::Object:
            require(type_of<Entity>(), "a reference to an object");
            tree_.add(JsonKind::Text, key, property.text);
            break;
        case Kind::Color:
            require(type_of<Color>(), "a colour");
            add_numbers<int>(key, {property.color.r, property.color.g, property.color.b, property.color.a});
            break;
        case Kind::Point:
            require(type_of<Vec2>(), "a point");
            add_numbers<float>(key, {origin_.x + property.point.x, origin_.y + property.point.y});
            break;
        case Kind::List: add_list(key, property.parts, type, depth); break;
        case Kind::Class: {
            const std::uint32_t object = tree_.add(JsonKind::Object, key);
            for (const Property& part : property.parts) add_unless_blank(part, member_of(type, part.name), depth + 1);
            tree_.close(object);
        }
        }
    }

    void add_text(std::string_view key, const std::string& text, const TypeInfo* type) {
        if (is_kind(type, TypeKind::Entity))
            throw Error(concat('\'', key, "' is an entity, so it needs a reference to an object, not text"));
        // As a colour in a class is in Tiled's JSON.
        const bool is_color = type == &type_of<Color>() && text.starts_with('#');
        if (const std::optional<Color> color = is_color ? parse_color(text) : std::nullopt) {
            add_numbers<int>(key, {color->r, color->g, color->b, color->a});
            return;
        }
        if (is_kind(type, TypeKind::Enum)) {
            if (const std::optional<std::int64_t> value = enum_value(*type, text)) {
                tree_.add(JsonKind::Number, key, concat(*value));
                return;
            }
        }
        // Tiled's properties were once all text, and are still text until another type is chosen.
        const bool numeric = is_numeric(type);
        JsonKind kind = JsonKind::Text;
        if (numeric && spells_a_number(text)) kind = JsonKind::Number;
        if (numeric && (text == "true" || text == "false")) kind = JsonKind::Bool;
        tree_.add(kind, key, text);
    }

    void add_list(std::string_view key, const std::vector<Property>& parts, const TypeInfo* type, std::size_t depth) {
        const TypeInfo* element = type != nullptr && !type->elements.empty() ? type->elements[0] : nullptr;
        const std::uint32_t list = tree_.add(JsonKind::Array, key);
        for (const Property& part : parts) add_unless_blank(part, {{}, element}, depth + 1);
        tree_.close(list);
    }

    template <class Number>
    void add_numbers(std::string_view key, std::initializer_list<Number> numbers) {
        const std::uint32_t list = tree_.add(JsonKind::Array, key);
        for (const Number number : numbers) tree_.add(JsonKind::Number, {}, concat(number));
        tree_.close(list);
    }

    Vec2 origin_;
    JsonTree tree_;
};

} // namespace

void place_property(const Property& property, Value target, std::span<const std::string_view> path,
                    const Surroundings& surroundings) {
    if (path.size() > max_depth) throw Error(concat("its name has more than ", max_depth, " dots"));
    const TypeInfo* filled = &target.type();
    for (const std::string_view step : path) filled = member_of(filled, step).type;
    if (fills_nothing(property, filled)) return;
    // JSON would replace a map whole, where "loot.gold" means just one of its entries.
    while (const std::optional<Value> entry = entry_along(target, path)) target = *entry;

    PropertyJson json(surroundings.origin);
    json.add_at(path, property, {target.type().name, &target.type()});
    place_authored(json.root(), target, surroundings.refer_to_object);
}

} // namespace weft::detail::tilemap
