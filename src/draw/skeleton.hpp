#pragma once

#include <weft/core/rect.hpp>
#include <weft/platform/image.hpp>

#include <string_view>
#include <vector>

namespace weft::detail {

struct Segment {
    Vec2 from;
    Vec2 to;
};

/// The line that a pen's centre follows.
using Skeleton = std::vector<Segment>;

/// Flattens a path in the notation of stroke_design.hpp.
[[nodiscard]] Skeleton trace(std::string_view path);
[[nodiscard]] Rect bounds_of(const Skeleton& skeleton);

/// Each pixel's distance to the skeleton in its red channel, where 255 is `range` pixels or more. A point of the
/// skeleton lies at pixel `point * scale + origin`.
[[nodiscard]] Image distance_field(const Skeleton& skeleton, IVec2 size, float scale, Vec2 origin, float range);

} // namespace weft::detail
