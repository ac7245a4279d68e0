#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace weft::detail {

/// Sorts by `key_of(item)`, which is asked once for each, and keeps equals in their order. It stands in for
/// `std::stable_sort`, inside which Clang 19 finds a deprecated call of libstdc++ 12's.
template <class Item, class KeyOf>
void sort_stably(std::span<Item> items, const KeyOf& key_of) {
    std::vector<std::pair<decltype(key_of(items.front())), std::size_t>> order;
    order.reserve(items.size());
    for (const Item& item : items) order.emplace_back(key_of(item), order.size());
    std::ranges::sort(order);
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    for (const auto& entry : order) sorted.push_back(std::move(items[entry.second]));
    std::ranges::move(sorted, items.begin());
}

} // namespace weft::detail
