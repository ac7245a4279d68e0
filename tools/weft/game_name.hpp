#pragma once

#include <weft/core/result.hpp>

#include <string_view>

namespace tool {

/// Whether the template builds with this as the name of its project, its target and its program.
weft::Result<> check_game_name(std::string_view name);

} // namespace tool
