#include "layer_sort.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace weft::detail {

// A radix sort from the lowest byte up, which is stable and, unlike std::stable_sort, needs no fresh memory.
std::span<const DrawEntry> LayerSort::operator()(std::span<const DrawEntry> entries) {
    if (std::ranges::is_sorted(entries, {}, &DrawEntry::layer)) return entries;

    const auto lowest = static_cast<std::uint32_t>(std::ranges::min(entries, {}, &DrawEntry::layer).layer);
    const auto key = [&](const DrawEntry& entry) { return static_cast<std::uint32_t>(entry.layer) - lowest; };
    std::uint32_t bits_in_use = 0;
    for (const DrawEntry& entry : entries) bits_in_use |= key(entry);

    sorted_.resize(entries.size());
    scratch_.resize(entries.size());
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if ((bits_in_use >> shift & 0xffU) == 0) continue;
        std::array<std::uint32_t, 256> starts{};
        for (const DrawEntry& entry : entries) ++starts[key(entry) >> shift & 0xffU];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const DrawEntry& entry : entries) scratch_[starts[key(entry) >> shift & 0xffU]++] = entry;
        sorted_.swap(scratch_);
        entries = sorted_;
    }
    return entries;
}

} // namespace weft::detail
