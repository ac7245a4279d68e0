#pragma once

// The immediate-mode 3D canvas, models, and the renderer that shows them.

#include <weft/draw3d/canvas3.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/draw3d/renderer3.hpp>
