#pragma once

#include <weft/draw/canvas.hpp>

namespace weft {

/// A transparent canvas in the window's pixels. It is drawn last and over the whole window, the black bars included,
/// untouched by the cameras and post-processing of the one beneath. A frame's first call empties it, and it shows only
/// in a frame that asks for it.
[[nodiscard]] Canvas& overlay(Canvas& beneath);

} // namespace weft
