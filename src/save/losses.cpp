#include "losses.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {

void Losses::add(Unplaced unplaced, std::string_view sort) {
    constexpr std::size_t most_entries = 1'000;
    std::string key = concat(unplaced.place, '\n', sort);
    if (entries_.size() >= most_entries && !places_.contains(key)) {
        key.clear();
        unplaced.place = "elsewhere";
        unplaced.cause = "more could not be placed";
    }
    const auto [found, is_new] = places_.try_emplace(std::move(key), entries_.size());
    if (is_new)
        entries_.push_back(std::move(unplaced));
    else
        entries_[found->second].count += unplaced.count;
}

} // namespace weft::detail
