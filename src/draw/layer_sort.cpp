#include "layer_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace weft::detail {
namespace {

/// An integer that sorts as the layer and then the order do.
std::uint64_t key_of(const DrawEntry& entry) {
    constexpr std::uint32_t sign = 1U << 31U;
    const auto order = std::bit_cast<std::uint32_t>(entry.placement.order);
    const std::uint64_t layer = static_cast<std::uint32_t>(entry.placement.layer) ^ sign;
    return layer << 32U | ((order & sign) != 0 ? ~order : order | sign);
}

} // namespace

// A radix sort from the lowest byte up, which is stable and, unlike std::stable_sort, needs no fresh memory.
std::span<const DrawEntry> LayerSort::operator()(std::span<const DrawEntry> entries) {
    if (std::ranges::is_sorted(entries, {}, key_of)) return entries;

    tickets_.resize(entries.size());
    scratch_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) tickets_[i] = {key_of(entries[i]), i};
    const std::uint64_t lowest = std::ranges::min(tickets_, {}, &Ticket::key).key;
    std::uint64_t bits_in_use = 0;
    for (Ticket& ticket : tickets_) bits_in_use |= ticket.key -= lowest;

    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((bits_in_use >> shift & 0xffU) == 0) continue;
        std::array<std::uint32_t, 256> starts{};
        for (const Ticket& ticket : tickets_) ++starts[ticket.key >> shift & 0xffU];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Ticket& ticket : tickets_) scratch_[starts[ticket.key >> shift & 0xffU]++] = ticket;
        tickets_.swap(scratch_);
    }
    sorted_.resize(entries.size());
    std::ranges::transform(tickets_, sorted_.begin(), [&](const Ticket& ticket) { return entries[ticket.index]; });
    return sorted_;
}

} // namespace weft::detail
