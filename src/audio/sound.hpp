#pragma once

#include "decoder.hpp"

#include <string>
#include <vector>

namespace weft::detail {

/// A sound up to this long is decoded as it loads, and a longer one as it plays.
inline constexpr double longest_unstreamed_seconds = 10;

/// What is known of a file without decoding it.
struct SoundOutline {
    std::string name;
    SoundFormat format;
    LoopPoints loop; ///< The file's own, or all of it. Its end is never 0.

    /// `wanted` with its end filled in, if it lies within the sound.
    [[nodiscard]] Result<LoopPoints> fit(LoopPoints wanted) const;
};

/// A loaded file: either its samples, or its bytes to be streamed.
struct Sound : SoundOutline {
    std::vector<float> samples;
    std::vector<std::byte> encoded;
};

Result<SoundOutline> outline_sound(std::span<const std::byte> bytes, std::string_view name);
Result<Sound> decode_sound(std::span<const std::byte> bytes, std::string_view name);

} // namespace weft::detail
