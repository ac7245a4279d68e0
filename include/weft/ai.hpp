#pragma once

// State machines, behaviour trees, paths, senses and steering.

#include <weft/ai/systems.hpp>
