#pragma once

#include <weft/core/result.hpp>

#include <string>
#include <string_view>

namespace weft::gpu::detail {

/// A game's shader file line for line, without what editors and habit add but the middle of a program cannot hold.
[[nodiscard]] Result<std::string> tidy_glsl(std::string text, std::string_view name);

} // namespace weft::gpu::detail
