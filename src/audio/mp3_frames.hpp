#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace weft::detail {

/// A file as its decoder should see it: `head`, and then `body`.
struct MendedFile {
    std::vector<std::byte> head;
    std::span<const std::byte> body;
};

/// libsndfile refuses an MP3 with padding before its first frame. It also guesses the length of one that states none
/// from that frame's bit rate, and stops there. This drops the padding and states the length. Other files stay as
/// they are.
MendedFile mend_mp3(std::span<const std::byte> file);

/// Whether it is an MP3 file that states more frames than it holds.
[[nodiscard]] bool mp3_ends_early(std::span<const std::byte> file);

} // namespace weft::detail
