#pragma once

#include <weft/draw/detail/commands.hpp>

#include <span>
#include <vector>

namespace weft::detail {

/// Orders entries by layer, and within a layer as they came. O(n), and it keeps its memory between frames.
class LayerSort {
public:
    /// The result is valid until the next call, and no longer than `entries`.
    [[nodiscard]] std::span<const DrawEntry> operator()(std::span<const DrawEntry> entries);

private:
    std::vector<DrawEntry> sorted_;
    std::vector<DrawEntry> scratch_;
};

} // namespace weft::detail
