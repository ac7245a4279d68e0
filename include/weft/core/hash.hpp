#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace weft {

/// 64 bits that are the same on every platform and in every version. Not proof against an adversary.
using Hash = std::uint64_t;

[[nodiscard]] Hash hash_bytes(std::span<const std::byte> bytes, Hash seed = 0);
[[nodiscard]] Hash hash_text(std::string_view text, Hash seed = 0);

/// Folds `next` into `hash`. Order matters.
[[nodiscard]] constexpr Hash hash_combine(Hash hash, std::uint64_t next) {
    // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014), which spreads each bit over all 64.
    hash = hash * 0x9e3779b97f4a7c15U + next + 1;
    hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111ebU;
    return hash ^ (hash >> 31U);
}

} // namespace weft
