#pragma once

#include <cstdint>
#include <string_view>

namespace weft {
class Ui;
}

namespace weft::detail {

enum class Icon : std::uint8_t { Clock, Arrow, Plus, Cross };

inline constexpr float icon_width = 16;

/// A quiet button, for the end of a row.
bool icon_button(Ui& ui, Icon icon, std::string_view name, std::string_view tooltip, bool lit = false);

} // namespace weft::detail
