#pragma once

// Levels made in Tiled and LDtk. Call `add_levels` to use them.

#include <weft/tilemap/level.hpp>
#include <weft/tilemap/levels.hpp>
#include <weft/tilemap/properties.hpp>
