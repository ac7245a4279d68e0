// Placing lists, optionals, variants and maps.

#include "placer.hpp"

#include "names.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

bool may_be_null(const TypeInfo& type) {
    return type.kind == TypeKind::Optional || (type.kind == TypeKind::Shared && may_be_null(*type.elements[0]));
}

} // namespace

void Placer::allow(JsonNode node, std::size_t count, std::size_t size) {
    if (size > 0 && count > (options_.allowance - allowed_) / size) {
        fail_at(node.line(), concat(path(), ": is too large: ", count, " elements of ", size,
                                    " bytes pass the limit of ", options_.allowance, " for this file's containers"));
    }
    allowed_ += count * size;
}

bool Placer::put_list(JsonNode node, Value target) {
    if (!node.is(JsonKind::Array)) return settle(Fit::WrongKind, node, target.type());
    if (target.type().kind == TypeKind::List) {
        const std::size_t count = node.count();
        allow(node, count, target.type().elements[0]->size);
        target.resize(0);
        target.resize(count);
    }
    const std::size_t room = target.count();
    std::size_t index = 0;
    for (const JsonNode part : node) {
        if (index == room) {
            lose(part, concat("there is room for ", room, " of its ", node.count(), " elements"));
            break;
        }
        put_part(any_element, part, target.element(index++));
    }
    return true;
}

bool Placer::put_optional(JsonNode node, Value target) {
    if (node.is(JsonKind::Null)) {
        target.resize(0);
        return true;
    }
    const bool wrapped = may_be_null(*target.type().elements[0]) && node.is(JsonKind::Array) && node.count() == 1;
    const std::size_t before = target.count();
    target.resize(1);
    if (put(wrapped ? *node.begin() : node, target.element(0))) return true;
    target.resize(before);
    return false;
}

bool Placer::put_variant(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    if (!node.is(JsonKind::Object) || node.count() != 1) return settle(Fit::WrongKind, node, type);
    const JsonNode held = *node.begin();
    std::vector<std::string> names;
    names.reserve(type.elements.size());
    for (std::size_t index = 0; index < type.elements.size(); ++index) names.push_back(alternative_name(type, index));
    auto index = static_cast<std::size_t>(std::ranges::find(names, held.key()) - names.begin());
    for (std::size_t other = 0; other < names.size() && index == names.size(); ++other) {
        const bool unqualified = options_.authored && names[other].ends_with(concat("::", held.key()));
        if (unqualified || has_name(type.elements[other]->former_names, held.key())) index = other;
    }
    if (index == names.size()) {
        const std::vector<std::string_view> known(names.begin(), names.end());
        return lose(held, concat("there is no alternative '", held.key(), "'", suggestion(held.key(), known)), true);
    }
    put_part(held.key(), held, target.alternative() == index ? target.element(0) : target.set_alternative(index));
    return true;
}

bool Placer::put_map(JsonNode node, Value target) {
    const TypeInfo& key_type = *target.type().elements[0];
    const bool is_set = target.type().elements[1]->name == Nothing::type_name;
    const bool by_text = node.is(JsonKind::Object) && key_type.kind == TypeKind::Text && !is_set;
    if (!by_text && !node.is(JsonKind::Array)) return settle(Fit::WrongKind, node, target.type());
    allow(node, node.count(), key_type.size + target.type().elements[1]->size);
    target.resize(0);
    for (const JsonNode entry : node) {
        OwnedValue key(key_type);
        JsonNode mapped = entry;
        if (by_text) {
            key.get().set_text(entry.key());
        } else if (is_set) {
            if (!put_part(any_element, entry, key.get())) continue;
        } else if (entry.is(JsonKind::Array) && entry.count() == 2) {
            if (!put_part(any_element, *entry.begin(), key.get())) continue;
            mapped = *++entry.begin();
        } else {
            lose(entry, concat("expected a key and a value in [ ], not ", excerpt(entry)));
            continue;
        }
        const std::size_t before = target.count();
        const Value value = target.insert(key.get());
        if (target.count() == before)
            lose(entry, "a key is given twice");
        else if (!is_set && !put_part(any_element, mapped, value) && in_checked_ && !by_text)
            pending_.back().unplaced.cause.insert(0, concat("at the key ", excerpt(*entry.begin()), ", "));
    }
    return true;
}

} // namespace weft::detail
