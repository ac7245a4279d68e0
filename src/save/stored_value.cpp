#include <weft/save/stored_value.hpp>

#include "placer.hpp"

#include <weft/core/text.hpp>

namespace weft {

using detail::JsonNode;

bool StoredValue::has(std::string_view field) const {
    return JsonNode(*tree_, node_).find(field).has_value();
}

StoredValue StoredValue::operator[](std::string_view field) const {
    const std::optional<JsonNode> found = JsonNode(*tree_, node_).find(field);
    if (!found) throw Error(concat("the stored value has no field '", field, "'"));
    return {*placer_, *tree_, found->index()};
}

std::vector<StoredValue> StoredValue::parts() const {
    std::vector<StoredValue> parts;
    for (const JsonNode part : JsonNode(*tree_, node_)) parts.push_back({*placer_, *tree_, part.index()});
    return parts;
}

std::string_view StoredValue::name() const {
    return JsonNode(*tree_, node_).key();
}

void StoredValue::read_into(Value target) const {
    detail::require_reflected(target.type(), "read a stored value");
    placer_->place_for_migration({*tree_, node_}, target);
}

} // namespace weft
