#pragma once

#include <weft/draw/detail/commands.hpp>

#include <span>

namespace weft::detail {

template <class Item>
[[nodiscard]] std::span<const Item> items_of(const std::vector<Item>& array, Slice slice) {
    return std::span(array).subspan(slice.first, slice.count);
}

/// Calls `visit(position, scale, rotation, color)` for each copy of something of this colour.
template <class Visit>
void for_each_copy(const DrawList& list, const CopiesCommand& copies, Color color, const Visit& visit) {
    const auto x = items_of(list.numbers, copies.x);
    const auto y = items_of(list.numbers, copies.y);
    const auto scale = items_of(list.numbers, copies.scale);
    const auto rotation = items_of(list.numbers, copies.rotation);
    const auto tint = items_of(list.colors, copies.tint);
    const bool white = color == colors::white;
    for (std::size_t i = 0; i < x.size(); ++i) {
        Color tinted = color;
        if (!tint.empty()) tinted = white ? tint[i] : tint[i] * color;
        visit(Vec2{x[i], y[i]}, scale.empty() ? 1 : scale[i], rotation.empty() ? 0 : rotation[i], tinted);
    }
}

} // namespace weft::detail
