#pragma once

#include <weft/scene/sheet.hpp>

namespace weft::detail {

/// The part of a frame that lies within `part`, which is measured from its upright, untrimmed top left.
[[nodiscard]] SheetFrame cut_out(SheetFrame frame, const Rect& part);

/// Why the clip cannot be played on a sheet of so many frames, or nothing.
[[nodiscard]] std::string fault_of(const Clip& clip, std::size_t frames);
[[nodiscard]] std::string fault_of(const SheetGrid& grid);
[[nodiscard]] std::string fault_of(const Sheet& sheet);

/// "frame 9, but the sheet's frames are from 0 to 3"
[[nodiscard]] std::string no_such_frame(std::int64_t frame, std::size_t frames);

} // namespace weft::detail
