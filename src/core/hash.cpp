#include <weft/core/hash.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace weft {

Hash hash_bytes(std::span<const std::byte> bytes, Hash seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Hash hash_text(std::string_view text, Hash seed) {
    return hash_bytes(std::as_bytes(std::span(text)), seed);
}

} // namespace weft
