#pragma once

namespace weft {
namespace detail {

[[noreturn]] void refuse_fused_arithmetic();
[[noreturn]] void refuse_fused_vectors();
[[noreturn]] void refuse_fast_math();

} // namespace detail

/// Throws if the code that calls it is built with options that make its floats differ between machines:
/// `-ffast-math`, or fused multiply-adds for want of `-ffp-contract=off`, which Weft's CMake targets pass on.
/// Where the processor being compiled for cannot fuse, the option changes nothing and its absence is allowed.
/// GCC 12 fuses vectors whatever that option says, so on x86-64 it must not be given those instructions.
/// It is always inlined, so that it is compiled with the caller's options.
[[gnu::always_inline]] inline void check_float_options() {
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
    detail::refuse_fast_math();
#elif !defined(__clang__) && __GNUC__ < 13 && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
    detail::refuse_fused_vectors();
#else
    // The exact square is 1 + 2^-12 + 2^-26. Only a fused operation keeps the last term.
    const volatile float factor = 1 + 0x1p-13F;
    const volatile float rounded_square = 1 + 0x1p-12F;
    if (factor * factor - rounded_square != 0) detail::refuse_fused_arithmetic();
#endif
}

} // namespace weft
