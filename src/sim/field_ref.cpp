// Finding a part of a world by names.

#include "field_ref.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>

#include <algorithm>
#include <charconv>

namespace weft {
namespace {

std::optional<std::size_t> index_in(std::string_view step) {
    std::size_t index = 0;
    const auto [end, fault] = std::from_chars(step.data(), step.data() + step.size(), index);
    return fault == std::errc{} && end == step.data() + step.size() ? std::optional(index) : std::nullopt;
}

/// Through a `Value`, a `Shared` is given data of its own on the way.
template <class AnyValue>
std::optional<AnyValue> step_into(AnyValue value, std::string_view step) {
    switch (value.type().kind) {
    case TypeKind::Struct: {
        const Field* field = value.type().find_field(step);
        return field != nullptr ? std::optional(value.field(*field)) : std::nullopt;
    }
    case TypeKind::Map: {
        std::optional<AnyValue> found;
        value.each_entry([&](ConstValue key, ConstValue mapped) {
            if (!found && key_step(key) == step) found.emplace(mapped.type(), const_cast<std::byte*>(mapped.data()));
        });
        return found;
    }
    case TypeKind::Variant:
        return index_in(step) == value.alternative() ? std::optional(value.element(0)) : std::nullopt;
    case TypeKind::Array:
    case TypeKind::List:
    case TypeKind::Optional:
    case TypeKind::Shared: {
        const std::optional<std::size_t> index = index_in(step);
        return index && *index < value.count() ? std::optional(value.element(*index)) : std::nullopt;
    }
    default: return std::nullopt;
    }
}

template <class AnyValue>
std::optional<AnyValue> follow_path(AnyValue whole, std::span<const std::string> path) {
    std::optional<AnyValue> part = whole;
    for (auto step = path.begin(); part && step != path.end(); ++step) part = step_into(*part, *step);
    return part;
}

bool reads_as_name(std::string_view step) {
    const auto letter = [](char each) {
        return each == '_' || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
    };
    return !step.empty() && letter(step.front()) &&
           std::ranges::all_of(step, [&](char each) { return letter(each) || (each >= '0' && each <= '9'); });
}

} // namespace

std::string to_string(const FieldRef& field) {
    std::string text = field.entity ? concat(field.entity, field.type.empty() ? "" : " ", field.type) : field.type;
    for (const std::string& step : field.path) text += reads_as_name(step) ? concat('.', step) : concat('[', step, ']');
    return text;
}

std::string key_step(ConstValue key) {
    switch (key.type().kind) {
    case TypeKind::Text: return key.as_text();
    case TypeKind::Entity: return to_string(Entity::from_bits(key.as_uint()));
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::UInt:
    case TypeKind::Float:
    case TypeKind::Enum: return to_string(key);
    // What `to_string` cuts short could make two keys alike.
    default: return concat('#', to_hex(hash_value(key)));
    }
}

std::optional<ConstValue> find_part(ConstValue whole, std::span<const std::string> path) {
    return follow_path(whole, path);
}

std::optional<Value> find_part(Value whole, std::span<const std::string> path) {
    return follow_path(whole, path);
}

std::optional<ConstValue> detail::read_whole(const World& world, const FieldRef& field) {
    const TypeInfo* type = find_type(world, field.type);
    if (type == nullptr) return std::nullopt;
    return field.entity ? read_component(world, field.entity, *type) : read_resource(world, *type);
}

std::optional<ConstValue> read_field(const World& world, const FieldRef& field) {
    const std::optional<ConstValue> whole = detail::read_whole(world, field);
    return whole ? find_part(*whole, field.path) : std::nullopt;
}

} // namespace weft
