#pragma once

#include "classes.hpp"
#include "component_set.hpp"

#include <weft/tilemap/properties.hpp>

namespace weft::detail::tilemap {

/// What a property's value is measured against.
struct Surroundings {
    Vec2 origin; ///< Of the level, in the world.
    FunctionRef<Entity(std::string_view id)> refer_to_object;
    std::string_view place; ///< Begins a warning.
};

/// Overwrites `target.path[0].path[1]...`. Throws with the place and the cause if the value does not fit.
void place_property(const Property& property, Value target, std::span<const std::string_view> path,
                    const Surroundings& surroundings);

/// Fills the fields that properties name. A plain name is looked for in the first `own` of the components, which are
/// the class's. `fault` hears of each property that fails.
void fill_fields(ComponentSet& components, std::size_t own, const Properties& properties, Classes& classes,
                 const Surroundings& surroundings, FunctionRef<void(const std::string& cause)> fault);

} // namespace weft::detail::tilemap
