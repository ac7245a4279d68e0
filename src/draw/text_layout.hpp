#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/draw/text.hpp>

#include <cstddef>
#include <string_view>

namespace weft::detail {

/// Visits each glyph, by its index in the font, with the start of its baseline in ems from the text's position.
/// `measure_text` walks lines with the same code, so the two cannot disagree.
void lay_out_text(std::string_view text, const TextOptions& options, FunctionRef<void(std::size_t, Vec2)> visit);

} // namespace weft::detail
