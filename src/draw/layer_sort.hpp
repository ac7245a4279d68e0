#pragma once

#include <weft/draw/detail/commands.hpp>

#include <span>
#include <vector>

namespace weft::detail {

/// Orders entries by layer, then by order, and otherwise as they came. O(n), and it keeps its memory between frames.
class LayerSort {
public:
    /// The result is valid until the next call, and no longer than `entries`.
    [[nodiscard]] std::span<const DrawEntry> operator()(std::span<const DrawEntry> entries);

private:
    struct Ticket {
        std::uint64_t key = 0;
        std::size_t index = 0;
    };

    std::vector<Ticket> tickets_;
    std::vector<Ticket> scratch_;
    std::vector<DrawEntry> sorted_;
};

} // namespace weft::detail
