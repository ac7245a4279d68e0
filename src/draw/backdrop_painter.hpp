#pragma once

#include "image_cache.hpp"
#include "projection.hpp"
#include "quad_batch.hpp"

namespace weft::detail {

/// Adds a quad for each copy that is in view.
void paint_backdrop(QuadBatch& batch, ImageCache& images, const BackdropCommand& command, const Projection& view);

} // namespace weft::detail
