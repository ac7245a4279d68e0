#pragma once

// In a large world, the records that one update visits lie far apart in memory. Asked for early, they arrive side by
// side instead of one after another.

#include <cstddef>

namespace weft::net::detail::replica {

/// How many are asked for at once.
inline constexpr std::size_t prefetch_batch = 32;

/// It may be null.
template <class T>
void prefetch(const T* object) {
    constexpr std::size_t line_bytes = 64;
    if (object == nullptr) return;
    const auto* bytes = reinterpret_cast<const std::byte*>(object);
    for (std::size_t at = 0; at < sizeof(T); at += line_bytes) __builtin_prefetch(bytes + at);
    if constexpr (sizeof(T) > alignof(T)) __builtin_prefetch(bytes + sizeof(T) - 1);
    // GCC takes a function that only prefetches for one that does nothing, and drops the calls to it.
    asm volatile("");
}

} // namespace weft::net::detail::replica
