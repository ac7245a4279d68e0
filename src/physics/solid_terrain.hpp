#pragma once

// What tiles and regions share: they have an inside, and their faces are found by where they are.

#include "face.hpp"

namespace weft::detail::physics {

/// Nothing if the face is hidden after all. For a form that `stands_on` a one-way face, that face carries on the ground
/// beside it and hides the wall below, as a solid tile would.
[[nodiscard]] std::optional<Neighbors> neighbors_in_solid(const Form& terrain, const Face& face,
                                                          FunctionRef<bool(const Face& platform)> stands_on);

/// If a point is inside terrain, the nearest face through which it can leave, with the piece that it is in.
[[nodiscard]] std::optional<Face> way_out_of(const Form& terrain, Vec2d point);

} // namespace weft::detail::physics
