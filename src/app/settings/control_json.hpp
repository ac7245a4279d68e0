#pragma once

// How a control is spelled in a settings file. These names are part of the format, whatever `label_of` shows.

#include "json_value.hpp"

#include <weft/platform/controls.hpp>

namespace weft::detail {

[[nodiscard]] JsonValue control_to_json(const Control& control);
/// Throws, with the cause, for what is not a control.
[[nodiscard]] Control control_from_json(const JsonValue& value);

} // namespace weft::detail
