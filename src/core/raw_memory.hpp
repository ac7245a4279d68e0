#pragma once

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#endif

// What the allocators share.
namespace weft::detail {

/// More than any machine has, and small enough that sums of a few such sizes cannot overflow.
inline constexpr std::size_t largest_allocation = SIZE_MAX / 256;

inline void check_request(std::string_view allocator, std::size_t size, std::size_t alignment) {
    if (!std::has_single_bit(alignment))
        throw Error(concat(allocator, " was asked for an alignment of ", alignment, ", which is not a power of two"));
    if (size > largest_allocation || alignment > largest_allocation)
        throw Error(concat(allocator, " was asked for more memory than can exist; was a size negative?"));
}

/// Makes AddressSanitizer, if it is there, report any touch of `bytes`.
inline void forbid([[maybe_unused]] std::span<std::byte> bytes) {
#ifdef ASAN_POISON_MEMORY_REGION
    ASAN_POISON_MEMORY_REGION(bytes.data(), bytes.size());
#endif
}

inline void allow([[maybe_unused]] std::span<std::byte> bytes) {
#ifdef ASAN_UNPOISON_MEMORY_REGION
    ASAN_UNPOISON_MEMORY_REGION(bytes.data(), bytes.size());
#endif
}

/// The bytes from `offset` up to the next multiple of `alignment`.
constexpr std::size_t padding_after(std::size_t offset, std::size_t alignment) {
    return (0 - offset) & (alignment - 1);
}

} // namespace weft::detail
