#pragma once

#include <weft/draw/canvas.hpp>

namespace weft {

/// A transparent canvas that is drawn last and over the whole window, the black bars included, untouched by the
/// cameras and post-processing of the one beneath. Its unit is `scale` pixels. A frame's first call empties it, and it
/// shows only in a frame that asks for it. Throws unless the scale is above zero.
[[nodiscard]] Canvas& overlay(Canvas& beneath, float scale = 1);

} // namespace weft
