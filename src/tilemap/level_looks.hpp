#pragma once

#include "component_set.hpp"

#include <weft/tilemap/level.hpp>

namespace weft::detail::tilemap {

/// What a layer passes on to all that is drawn in it.
struct Setting {
    std::int64_t layer = 0; ///< It may lie beyond the ends of an int.
    Color tint = colors::white;
    Blend blend = Blend::Alpha;
    Parallax parallax;
    float order = 0;
    bool y_sort = false;
};

/// Adds a component as the editor has it, but for the fields that the prefab has changed from their defaults.
void give_look(ComponentSet& components, ConstValue look);

/// Gives an object the picture and the words that it has in the editor, unless its prefab has its own picture.
void give_picture(ComponentSet& components, const LevelObject& object);

/// Counts the layer, order and tint of whatever the entity draws from those of its setting.
void dress(ComponentSet& components, const Setting& setting);

} // namespace weft::detail::tilemap
