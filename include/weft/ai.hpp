#pragma once

// State machines, behaviour trees, paths, senses and steering.

#include <weft/ai/behavior_tree.hpp>
#include <weft/ai/flow_field.hpp>
#include <weft/ai/graph_search.hpp>
#include <weft/ai/grid_search.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/path_grid.hpp>
#include <weft/ai/senses.hpp>
#include <weft/ai/state_machine.hpp>
#include <weft/ai/steering.hpp>
#include <weft/ai/systems.hpp>
#include <weft/ai/tree_outline.hpp>
#include <weft/ai/trees.hpp>
