#pragma once

// The first step of every reader of text, so that all take the same files and refuse the rest in the same words.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace weft::detail {

struct TextFile {
    std::string text;
    std::string fault;    ///< Such as "is empty". Nothing if there is text to read.
    std::size_t line = 0; ///< Of the fault, or 0.

    /// `name:line: fault`
    [[nodiscard]] std::string fault_in(std::string_view name) const;
};

/// Turns UTF-16 and UTF-32 into UTF-8 and each line ending into LF, and drops a byte order mark and padding at the end.
/// Other bytes stay as they are. A blank file, a binary one, a Git LFS pointer and a merge conflict are faults.
[[nodiscard]] TextFile decode_text(std::span<const std::byte> file);

} // namespace weft::detail
