#pragma once

#include <cstddef>
#include <span>

namespace weft::detail {

/// Whether a WAV, Ogg or MP3 file ends before its own framing says it does. libsndfile plays those without a word.
[[nodiscard]] bool ends_early(std::span<const std::byte> file);

} // namespace weft::detail
