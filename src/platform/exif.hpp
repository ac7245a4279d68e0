#pragma once

#include <weft/assets/detail/orientation.hpp>
#include <weft/platform/image.hpp>

namespace weft::detail {

[[nodiscard]] Image upright(Image stored, Orientation orientation);

} // namespace weft::detail
