#pragma once

#include <array>
#include <string_view>

namespace weft::detail {

/// An enum's name without the anonymous namespace or function around it, which compilers spell differently.
template <class Enum>
constexpr auto enum_name() {
    std::string_view name = __PRETTY_FUNCTION__;
    name.remove_prefix(name.find("Enum = ") + 7);
    name.remove_suffix(1);
    const std::size_t unnamed = name.find_last_of(")}>");
    return unnamed == std::string_view::npos ? name : name.substr(name.find("::", unnamed) + 2);
}

template <class Enum>
inline constexpr auto state_name = [] {
    constexpr std::string_view prefix = "weft::State<";
    constexpr std::string_view name = enum_name<Enum>();
    std::array<char, prefix.size() + name.size() + 2> text{};
    std::size_t at = 0;
    for (const std::string_view part : {prefix, name, std::string_view(">")})
        for (const char letter : part) text[at++] = letter;
    return text;
}();

} // namespace weft::detail
