#pragma once

// The two passes that a hash makes over bulk data. They give the same results with any instructions.

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace weft::detail {

/// The high half of a double NaN also reads as a float NaN. So can an integer, which only costs a slower path.
/// Always inlined, so that each caller's instructions stay its own.
[[gnu::always_inline]] inline bool scan_for_nan(const std::byte* data, std::size_t size) {
    std::uint32_t overflowed = 0;
    for (std::size_t at = 0; at + 4 <= size; at += 4) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, data + at, sizeof bits);
        overflowed |= (bits & 0x7fffffffU) + 0x007fffffU;
    }
    return (overflowed >> 31U) != 0;
}

#if defined(__x86_64__)
[[gnu::always_inline]] inline bool suits_avx2(std::size_t size) {
    return size > 256 && __builtin_cpu_supports("avx2");
}

bool scan_for_nan_with_avx2(const std::byte* data, std::size_t size);
std::uint64_t hash_with_avx2(const std::byte* data, std::size_t size, std::uint64_t seed);
#endif

} // namespace weft::detail
