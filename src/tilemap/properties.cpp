#include <weft/tilemap/properties.hpp>

#include <algorithm>

namespace weft {

const Property* Properties::find(std::string_view name) const {
    const auto found = std::ranges::find(all, name, &Property::name);
    return found != all.end() ? &*found : nullptr;
}

bool Properties::flag(std::string_view name, bool fallback) const {
    const Property* found = find(name);
    return found != nullptr && found->kind == Property::Kind::Bool ? found->number != 0 : fallback;
}

double Properties::number(std::string_view name, double fallback) const {
    const Property* found = find(name);
    const Property::Kind kind = found != nullptr ? found->kind : Property::Kind::None;
    return kind == Property::Kind::Int || kind == Property::Kind::Float ? found->number : fallback;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    const Property* found = find(name);
    const Property::Kind kind = found != nullptr ? found->kind : Property::Kind::None;
    return kind == Property::Kind::Text || kind == Property::Kind::File ? found->text : fallback;
}

void Properties::set(Property property) {
    const auto found = std::ranges::find(all, property.name, &Property::name);
    if (found != all.end())
        *found = std::move(property);
    else
        all.push_back(std::move(property));
}

} // namespace weft
