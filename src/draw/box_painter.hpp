#pragma once

#include "projection.hpp"
#include "quad_batch.hpp"

namespace weft::detail {

void paint_box(QuadBatch& batch, const BoxCommand& box, Blend blend, const Projection& view);
void paint_circles(QuadBatch& batch, const CopiesCommand& copies, const DrawList& list, Blend blend,
                   const Projection& view);

} // namespace weft::detail
