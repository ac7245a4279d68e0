#include "shelves.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {

std::optional<int> Shelves::Shelf::take(int width, int room) {
    const auto gap = std::ranges::find_if(gaps, [&](Gap each) { return each.right - each.left >= width; });
    if (gap == gaps.end())
        return used + width <= room ? std::optional(std::exchange(used, used + width)) : std::nullopt;
    const int left = std::exchange(gap->left, gap->left + width);
    if (gap->left == gap->right) gaps.erase(gap);
    return left;
}

void Shelves::Shelf::give_back(Gap gap) {
    const auto touches = [gap](Gap other) { return other.right == gap.left || other.left == gap.right; };
    for (const Gap other : gaps)
        if (touches(other)) gap = {std::min(gap.left, other.left), std::max(gap.right, other.right)};
    std::erase_if(gaps, touches);
    if (gap.right == used)
        used = gap.left;
    else
        gaps.insert(std::ranges::lower_bound(gaps, gap.left, {}, &Gap::left), gap);
}

std::optional<IVec2> Shelves::place(IVec2 size, IVec2 room) {
    if (size.x > room.x) return std::nullopt;
    for (Shelf& shelf : shelves_) {
        const bool snug = shelf.used > 0 && size.y <= shelf.height && size.y * 3 >= shelf.height * 2;
        if (const std::optional<int> left = snug ? shelf.take(size.x, room.x) : std::nullopt)
            return IVec2{*left, shelf.top};
    }

    const auto empty =
        std::ranges::find_if(shelves_, [&](const Shelf& shelf) { return shelf.used == 0 && shelf.height >= size.y; });
    if (empty != shelves_.end()) {
        const Shelf rest{.top = empty->top + size.y, .height = empty->height - size.y};
        const int top = empty->top;
        *empty = {.top = top, .height = size.y, .used = size.x};
        if (rest.height > 0) shelves_.insert(empty + 1, rest);
        return IVec2{0, top};
    }

    const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
    if (top + size.y > room.y) return std::nullopt;
    shelves_.push_back({.top = top, .height = size.y, .used = size.x});
    return IVec2{0, top};
}

std::optional<IVec2> Shelves::squeeze(IVec2 size, IVec2 room) {
    for (auto shelf = shelves_.begin(); shelf != shelves_.end(); ++shelf) {
        if (shelf->used == 0) continue;
        const auto below = shelf + 1;
        const int lacking = std::max(size.y - shelf->height, 0);
        const bool last = below == shelves_.end();
        const int spare = last ? room.y - shelf->top - shelf->height : (below->used == 0 ? below->height : 0);
        const std::optional<int> left = lacking <= spare ? shelf->take(size.x, room.x) : std::nullopt;
        if (!left) continue;
        shelf->height += lacking;
        if (!last) {
            below->top += lacking;
            below->height -= lacking;
            if (below->height == 0) shelves_.erase(below);
        }
        return IVec2{*left, shelf->top};
    }
    return std::nullopt;
}

void Shelves::remove(IVec2 corner, IVec2 size) {
    Shelf& shelf = *std::ranges::lower_bound(shelves_, corner.y, {}, &Shelf::top);
    shelf.give_back({corner.x, corner.x + size.x});
    if (shelf.used == 0) merge_empty();
}

void Shelves::merge_empty() {
    for (std::size_t i = shelves_.size() - 1; i > 0; --i) {
        if (shelves_[i].used > 0 || shelves_[i - 1].used > 0) continue;
        shelves_[i - 1].height += shelves_[i].height;
        shelves_.erase(shelves_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (shelves_.back().used == 0) shelves_.pop_back();
}

} // namespace weft::detail
