// Compiled for AVX2, so it may use no inline function that another source shares.

#if defined(__x86_64__)
#include "scans.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace weft::detail {

bool scan_for_nan_with_avx2(const std::byte* data, std::size_t size) {
    return scan_for_nan(data, size);
}

std::uint64_t hash_with_avx2(const std::byte* data, std::size_t size, std::uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}

} // namespace weft::detail
#endif
