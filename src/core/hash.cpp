#include <weft/core/hash.hpp>

#include "scans.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace weft {

Hash hash_bytes(std::span<const std::byte> bytes, Hash seed) {
#if defined(__x86_64__)
    if (detail::suits_avx2(bytes.size())) return detail::hash_with_avx2(bytes.data(), bytes.size(), seed);
#endif
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Hash hash_text(std::string_view text, Hash seed) {
    return hash_bytes(std::as_bytes(std::span(text)), seed);
}

} // namespace weft
