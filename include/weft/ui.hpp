#pragma once

// The immediate-mode GUI.

#include <weft/ui/theme.hpp>
#include <weft/ui/ui.hpp>
