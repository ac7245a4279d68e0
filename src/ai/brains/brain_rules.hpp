#pragma once

// The names and lengths of time that machines and trees accept, and how they count and find them.

#include <weft/ai/brain.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

namespace weft::detail {

/// Why a state or a node cannot be called that, or "".
[[nodiscard]] std::string fault_of_brain_name(std::string_view name);
/// Why that is no length of time, or "".
[[nodiscard]] std::string fault_of_seconds(float seconds);

/// After how many ticks a `Timer` of that length has finished.
[[nodiscard]] Tick whole_ticks(float seconds, int rate);

/// Stops at the top, where a damaged save may begin.
template <class Count>
[[nodiscard]] constexpr Count one_more(Count count) {
    return count == std::numeric_limits<Count>::max() ? count : count + 1;
}

/// Finds a state or a node by its name, in O(log n).
class BrainIndex {
public:
    BrainIndex() = default;
    /// Of things that each have a `key`.
    template <class Item>
    explicit BrainIndex(const std::vector<Item>& items) {
        entries_.reserve(items.size());
        for (const Item& item : items) entries_.emplace_back(item.key, entries_.size());
        std::ranges::sort(entries_);
    }

    [[nodiscard]] std::optional<std::size_t> find(BrainName name) const {
        const auto found = std::ranges::lower_bound(entries_, name, {}, &Entry::first);
        if (found == entries_.end() || found->first != name) return std::nullopt;
        return found->second;
    }

private:
    using Entry = std::pair<BrainName, std::size_t>;

    std::vector<Entry> entries_;
};

} // namespace weft::detail
