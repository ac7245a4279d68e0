#pragma once

// The first layout of the tools, which leaves the middle of the game in sight.

#include <weft/core/rect.hpp>
#include <weft/devtools/tool.hpp>

namespace weft::detail {

inline constexpr float tool_bar_height = 32;

/// Pixels per GUI unit, in a window of this size.
[[nodiscard]] float tool_scale(IVec2 window);
/// Both are in GUI units.
[[nodiscard]] Rect dock_rect(Dock dock, Vec2 screen);

} // namespace weft::detail
