#include <weft/ecs/detail/world_calls.hpp>

#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace weft::detail {

void copy_block(std::byte* to, const std::byte* from, std::size_t size) noexcept {
    std::size_t done = 0;
#if defined(__SSE2__)
    // An ordinary store first reads the line that it overwrites. A streaming one does not, and glibc's memcpy keeps
    // those for blocks far larger than a column.
    constexpr std::size_t smallest_streamed = std::size_t{8} << 20U;
    if (size >= smallest_streamed) {
        done = -reinterpret_cast<std::uintptr_t>(to) % sizeof(__m128i);
        std::memcpy(to, from, done);
        for (; size - done >= sizeof(__m128i); done += sizeof(__m128i))
            _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
        _mm_sfence();
    }
#endif
    std::memcpy(to + done, from + done, size - done);
}

} // namespace weft::detail
