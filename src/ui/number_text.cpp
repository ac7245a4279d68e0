// Writing and reading the numbers of widgets, whatever the locale.

#include "number_rules.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace weft::detail {
namespace {

constexpr int widest_number = 99;

template <class... Arguments>
std::string digits_of(Arguments... arguments) {
    std::array<char, 512> digits{}; // The greatest double has 309 before its point.
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), arguments...).ptr};
}

struct Conversion {
    std::string_view flags;
    int width = 0;
    int precision = 6;
    char letter = 0;
};

/// From what follows a '%'.
Conversion take_conversion(std::string_view& text) {
    const auto take = [&](std::string_view allowed) {
        const std::string_view taken = text.substr(0, text.find_first_not_of(allowed));
        text.remove_prefix(taken.size());
        return taken;
    };
    const auto take_count = [&] {
        int count = 0;
        for (const char digit : take("0123456789")) count = std::min(widest_number, count * 10 + digit - '0');
        return count;
    };
    Conversion conversion{.flags = take("+- 0")};
    conversion.width = take_count();
    if (!take(".").empty()) conversion.precision = take_count();
    take("hlLzj");
    if (!text.empty()) {
        conversion.letter = text.front();
        text.remove_prefix(1);
    }
    return conversion;
}

std::string magnitude_of(Exact value, const Conversion& conversion) {
    value = std::abs(value);
    switch (conversion.letter) {
    case 'f': return digits_of(value, std::chars_format::fixed, conversion.precision);
    case 'e': return digits_of(value, std::chars_format::scientific, conversion.precision);
    case 'g': return digits_of(value, std::chars_format::general, conversion.precision);
    default: break;
    }
    value = std::round(value);
    if ((conversion.letter != 'x' && conversion.letter != 'X') || !(value < 0x1p64L))
        return digits_of(value, std::chars_format::fixed, 0);
    std::string hex = digits_of(static_cast<std::uint64_t>(value), 16);
    for (char& digit : hex)
        if (conversion.letter == 'X' && digit >= 'a') digit = static_cast<char>(digit - 'a' + 'A');
    return hex;
}

std::string convert(Exact value, const Conversion& conversion) {
    const auto has = [&](char flag) { return conversion.flags.find(flag) != std::string_view::npos; };
    const std::string digits = magnitude_of(value, conversion);
    const bool negative = value < 0 && digits.find_first_not_of("0.") != std::string::npos;
    const std::string sign(negative || has('+') ? 1 : 0, negative ? '-' : '+');
    const auto spare =
        static_cast<std::size_t>(std::max(0, conversion.width - static_cast<int>(sign.size() + digits.size())));
    if (has('-')) return sign + digits + std::string(spare, ' ');
    if (has('0') && std::isfinite(value)) return sign + std::string(spare, '0') + digits;
    return std::string(spare, ' ') + sign + digits;
}

} // namespace

std::string format_number(Exact value, std::string_view format) {
    std::string text;
    bool converted = false;
    for (std::string_view rest = format; !rest.empty();) {
        const bool escaped = rest.starts_with("%%");
        const char first = rest.front();
        rest.remove_prefix(escaped ? 2 : 1);
        if (escaped || first != '%') {
            text += first;
            continue;
        }
        const Conversion conversion = take_conversion(rest);
        if (converted || std::string_view("diuxXfeg").find(conversion.letter) == std::string_view::npos)
            throw Error(concat("a widget cannot show a number as \"", format,
                               "\"; use at most one of %d, %x, %f, %e and %g, and %% for a percent sign"));
        text += convert(value, conversion);
        converted = true;
    }
    return text;
}

std::string plain_number(Exact value, int least, int most) {
    const Exact size = std::abs(value);
    if (most > 0 && size != 0 && !(size < 1e9L && size >= std::pow(10.0L, -most) / 2))
        return convert(value, {.precision = 4, .letter = 'g'});
    std::string text = convert(value, {.precision = most, .letter = 'f'});
    for (; most > least && text.ends_with('0'); --most) text.pop_back();
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string exact_number(Exact value, NumberKind kind) {
    if (kind == NumberKind::Integer) return plain_number(value, 0, 0);
    return kind == NumberKind::Float ? concat(static_cast<float>(value)) : concat(static_cast<double>(value));
}

std::optional<Exact> parse_number(std::string_view text) {
    std::string digits(text);
    std::erase(digits, ' ');
    std::ranges::replace(digits, ',', '.');
    std::string_view rest = digits;
    const bool negative = rest.starts_with('-');
    if (negative || rest.starts_with('+')) rest.remove_prefix(1);
    const bool hex = rest.starts_with("0x") || rest.starts_with("0X");
    if (hex) rest.remove_prefix(2);

    Exact value = 0;
    const char* const begin = rest.data();
    const char* const end = begin + rest.size();
    const auto read = std::from_chars(begin, end, value, hex ? std::chars_format::hex : std::chars_format::general);
    if (read.ec != std::errc{} || read.ptr != end || std::isnan(value) || rest.starts_with('-')) return std::nullopt;
    return negative ? -value : value;
}

} // namespace weft::detail
