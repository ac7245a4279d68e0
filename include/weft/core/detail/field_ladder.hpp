#pragma once

// C++20 cannot bind a pack of names or expand a pack of empty braces, so each count of fields has a rung here.

#include <cstddef>

namespace weft::detail {

inline constexpr std::size_t max_fields = 64;

template <std::size_t Count>
struct Rung;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists of names.
// clang-format off
#define WEFT_RUNG(count, braces, ...)                                                                                  \
    template <>                                                                                                        \
    struct Rung<count> {                                                                                               \
        template <class T, class... More>                                                                              \
        static constexpr bool takes_braces = requires { T{WEFT_UNWRAP braces, More{}...}; };                           \
        template <class T, class Visit>                                                                                \
        static constexpr auto bind(const T& object, Visit visit) {                                                     \
            const auto& [__VA_ARGS__] = object;                                                                        \
            return visit(__VA_ARGS__);                                                                                 \
        }                                                                                                              \
    };
#define WEFT_UNWRAP(...) __VA_ARGS__
#define WEFT_JOIN(left, right) (WEFT_UNWRAP left, WEFT_UNWRAP right)

// Each of these makes the rung it is given and those just above it, with twice as many as the one before.
#define WEFT_RUNGS_2(count, braces, ...)                                                                               \
    WEFT_RUNG(count, braces, __VA_ARGS__)                                                                              \
    WEFT_RUNG(count + 1, WEFT_JOIN(braces, ({})), __VA_ARGS__, a)
#define WEFT_RUNGS_4(count, braces, ...)                                                                               \
    WEFT_RUNGS_2(count, braces, __VA_ARGS__)                                                                           \
    WEFT_RUNGS_2(count + 2, WEFT_JOIN(braces, ({}, {})), __VA_ARGS__, b0, b1)
#define WEFT_RUNGS_8(count, braces, ...)                                                                               \
    WEFT_RUNGS_4(count, braces, __VA_ARGS__)                                                                           \
    WEFT_RUNGS_4(count + 4, WEFT_JOIN(braces, ({}, {}, {}, {})), __VA_ARGS__, c0, c1, c2, c3)
#define WEFT_RUNGS_16(count, braces, ...)                                                                              \
    WEFT_RUNGS_8(count, braces, __VA_ARGS__)                                                                           \
    WEFT_RUNGS_8(count + 8, WEFT_JOIN(braces, (WEFT_BRACES_8)), __VA_ARGS__, WEFT_NAMES_8(d))
#define WEFT_RUNGS_32(count, braces, ...)                                                                              \
    WEFT_RUNGS_16(count, braces, __VA_ARGS__)                                                                          \
    WEFT_RUNGS_16(count + 16, WEFT_JOIN(braces, (WEFT_BRACES_16)), __VA_ARGS__, WEFT_NAMES_16(e))
#define WEFT_BRACES_8 {}, {}, {}, {}, {}, {}, {}, {}
#define WEFT_BRACES_16 WEFT_BRACES_8, WEFT_BRACES_8
#define WEFT_NAMES_8(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7
#define WEFT_NAMES_16(n) WEFT_NAMES_8(n##0), WEFT_NAMES_8(n##1)

WEFT_RUNGS_32(1, ({}), first)
WEFT_RUNGS_32(33, ({}, WEFT_BRACES_16, WEFT_BRACES_16), first, WEFT_NAMES_16(f), WEFT_NAMES_16(g))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#undef WEFT_RUNG
#undef WEFT_UNWRAP
#undef WEFT_JOIN
#undef WEFT_RUNGS_2
#undef WEFT_RUNGS_4
#undef WEFT_RUNGS_8
#undef WEFT_RUNGS_16
#undef WEFT_RUNGS_32
#undef WEFT_BRACES_8
#undef WEFT_BRACES_16
#undef WEFT_NAMES_8
#undef WEFT_NAMES_16

} // namespace weft::detail
