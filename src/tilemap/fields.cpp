// Which field a property is for.

#include "fields.hpp"

#include "loose_names.hpp"

#include <weft/core/detail/sort_stably.hpp>
#include <weft/core/text.hpp>

namespace weft::detail::tilemap {
namespace {

struct Destination {
    const TypeInfo* component = nullptr;
    std::vector<std::string_view> path;
    bool outright = false; ///< The property named the component.
};

std::vector<std::string_view> split_at_dots(std::string_view name) {
    std::vector<std::string_view> steps;
    for (std::size_t dot = 0; dot != std::string_view::npos; name.remove_prefix(dot + 1)) {
        dot = name.find('.');
        steps.push_back(name.substr(0, dot));
    }
    return steps;
}

bool has_field(const TypeInfo& type, std::string_view name) {
    const auto was_called_so = [&](const Field& field) { return std::ranges::count(field.former_names, name) > 0; };
    return find_loosely(type.fields, name) != nullptr || std::ranges::any_of(type.fields, was_called_so);
}

/// The game's own components come before the engine's.
std::vector<const TypeInfo*> best_of(std::span<const OwnedValue> components, FunctionRef<bool(const TypeInfo&)> fits) {
    std::vector<const TypeInfo*> found;
    for (const OwnedValue& value : components)
        if (value.type().reflected && fits(value.type())) found.push_back(&value.type());
    const auto is_engines = [](const TypeInfo* type) { return is_engine_type(*type); };
    if (!std::ranges::all_of(found, is_engines)) std::erase_if(found, is_engines);
    return found;
}

std::optional<Destination> destination_of(const Property& property, std::span<const OwnedValue> own, Classes& classes) {
    const std::vector<std::string_view> steps = split_at_dots(property.name);
    const std::string_view first = steps.front();
    const bool may_name_component = steps.size() > 1 || property.kind == Property::Kind::Class;
    const auto outright = [&](const TypeInfo* type) {
        return Destination{type, {steps.begin() + 1, steps.end()}, true};
    };

    if (may_name_component) {
        const auto named = best_of(own, [&](const TypeInfo& type) { return is_called(type, first); });
        if (named.size() == 1) return outright(named[0]);
    }
    const auto owners = best_of(own, [&](const TypeInfo& type) { return has_field(type, first); });
    // "Health.hp" means the component, even if a field of another is called `health`.
    const bool capital = !first.empty() && first[0] >= 'A' && first[0] <= 'Z';
    if (may_name_component && (capital || owners.empty()))
        if (const TypeInfo* component = classes.find_component(first)) return outright(component);

    if (owners.size() > 1) {
        throw Error(concat("both ", owners[0]->name, " and ", owners[1]->name, " have such a field; call it \"",
                           owners[0]->name, '.', property.name, "\" or \"", owners[1]->name, '.', property.name, '"'));
    }
    if (owners.size() == 1) return Destination{owners[0], steps};
    // Other tools keep their settings in properties such as "editor.color".
    if (steps.size() > 1 && (capital || first.find("::") != std::string_view::npos))
        throw Error(concat("the program has no component '", first, '\'', classes.suggest_component(first)));
    return {};
}

} // namespace

void fill_fields(ComponentSet& components, std::size_t own, const Properties& properties, Classes& classes,
                 const Surroundings& surroundings, FunctionRef<void(const std::string&)> fault) {
    const auto attempt = [&](const Property& property, FunctionRef<void()> work) {
        try {
            work();
        } catch (const Error& error) {
            fault(concat("property \"", property.name, "\": ", error.what()));
        }
    };
    std::vector<std::pair<const Property*, Destination>> fills;
    for (const Property& property : properties.all) {
        attempt(property, [&] {
            const std::span<const OwnedValue> of_class = std::span(components.values).first(own);
            if (auto destination = destination_of(property, of_class, classes))
                fills.emplace_back(&property, *std::move(destination));
            else
                for (const OwnedValue& value : of_class)
                    classes.warn_of_near_field(value.type(), property.name, properties, surroundings.place);
        });
    }
    // The more exactly a property names its field, the later it is written.
    sort_stably(std::span(fills),
                [](const auto& fill) { return std::pair(fill.second.path.size(), fill.second.outright); });
    for (const auto& fill : fills) {
        attempt(*fill.first, [&] {
            place_property(*fill.first, components.obtain(*fill.second.component), fill.second.path, surroundings);
        });
    }
}

} // namespace weft::detail::tilemap
