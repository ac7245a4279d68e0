#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace weft {
namespace detail {

void append_number(std::string& text, float number);
void append_number(std::string& text, double number);

template <class T>
void append_part(std::string& text, const T& part) {
    if constexpr (std::is_same_v<T, bool>) {
        text += part ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char> || std::is_convertible_v<const T&, std::string_view>) {
        text += part;
    } else if constexpr (std::is_floating_point_v<T>) {
        append_number(text, part);
    } else {
        using std::to_string;
        text += to_string(part);
    }
}

} // namespace detail

/// Joins text, numbers and whatever has a `to_string`. A float gets the fewest digits that read back exactly.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
    std::string text;
    (detail::append_part(text, parts), ...);
    return text;
}

/// Sixteen lower-case hex digits.
[[nodiscard]] std::string to_hex(std::uint64_t number);

} // namespace weft
