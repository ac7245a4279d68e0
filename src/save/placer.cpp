// The way in, and the values that have no parts. Structs and containers have a file each.

#include "placer.hpp"

#include "names.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::string wanted_for(const TypeInfo& type) {
    switch (type.kind) {
    case TypeKind::Bool: return "true or false";
    case TypeKind::Int:
    case TypeKind::UInt:
    case TypeKind::Float: return "a number";
    case TypeKind::Enum: return "an enum's name";
    case TypeKind::Text: return "text";
    case TypeKind::Entity: return "an entity";
    case TypeKind::Struct: return "an object of fields";
    case TypeKind::Variant: return "an object with one alternative";
    case TypeKind::Map: return "a map";
    default: return "a list";
    }
}

} // namespace

void Placer::place(JsonNode node, Value target) {
    path_.assign(1, target.type().name);
    pending_.clear();
    migrating_.clear();
    in_checked_ = false;
    put(node, target);
    for (const Loss& loss : pending_) losses_.add(loss.unplaced, loss.by_cause ? loss.unplaced.cause : "");
}

bool Placer::put(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    switch (type.kind) {
    case TypeKind::Bool: return settle(read_bool(node, target), node, type);
    case TypeKind::Int:
    case TypeKind::UInt: return settle(read_integer(node, target), node, type);
    case TypeKind::Float: return settle(read_float(node, target), node, type);
    case TypeKind::Text: try { return settle(read_text(node, target), node, type);
        } catch (const std::exception& error) {
            return lose(node, concat(excerpt(node), " is not a ", type.name, ": ", error.what()));
        }
    case TypeKind::Enum: return put_enum(node, target);
    case TypeKind::Entity: return put_entity(node, target);
    case TypeKind::Struct:
        return record_of(type).check != nullptr ? put_checked(node, target) : put_struct(node, target);
    case TypeKind::Optional: return put_optional(node, target);
    case TypeKind::Variant: return put_variant(node, target);
    case TypeKind::Map: return put_map(node, target);
    case TypeKind::Shared: allow(node, 1, type.elements[0]->size); return put(node, target.element(0));
    default: return put_list(node, target);
    }
}

bool Placer::put_part(std::string_view step, JsonNode node, Value target) {
    path_.push_back(step);
    const bool placed = put(node, target);
    path_.pop_back();
    return placed;
}

bool Placer::settle(Fit fit, JsonNode node, const TypeInfo& type) {
    if (fit == Fit::WrongKind) return lose(node, concat("expected ", wanted_for(type), ", not ", excerpt(node)));
    if (fit == Fit::OutOfRange) return lose(node, concat(excerpt(node), " does not fit in ", type.name));
    if (fit == Fit::Rounded && !options_.authored) lose(node, concat(excerpt(node), " was rounded to ", type.name));
    return true;
}

bool Placer::put_enum(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    if (!node.is(JsonKind::Text)) return settle(read_integer(node, target), node, type);
    const auto found = std::ranges::find(type.enumerators, node.text(), &Enumerator::name);
    if (found == type.enumerators.end()) {
        return lose(node,
                    concat(type.name, " has no value ", excerpt(node), suggestion_among(node.text(), type.enumerators)),
                    true);
    }
    target.set_int(found->value);
    return true;
}

bool Placer::put_entity(JsonNode node, Value target) {
    if (node.is(JsonKind::Null)) {
        target.set_uint(0);
        return true;
    }
    if (!node.is(JsonKind::Text)) return settle(Fit::WrongKind, node, target.type());
    if (options_.find_entity) {
        const Result<Entity> found = options_.find_entity(node.text());
        if (!found) return lose(node, found.error().what());
        target.set_uint(found->bits());
        return true;
    }
    const std::optional<Entity> handle = parse_entity(node.text());
    if (!handle) return settle(Fit::WrongKind, node, target.type());
    target.set_uint(handle->bits());
    return true;
}

bool Placer::lose(JsonNode node, std::string cause, bool by_cause) {
    pending_.push_back({node, {.place = path(), .cause = std::move(cause), .line = node.line()}, by_cause});
    return false;
}

std::string Placer::path() const {
    std::string text;
    for (const std::string_view step : path_) text += concat(text.empty() || step == any_element ? "" : ".", step);
    return text;
}

} // namespace weft::detail
