#include "figures.hpp"

#include <weft/core/text.hpp>

#include <array>
#include <charconv>

namespace weft::detail {
namespace {

std::string figure_of(double number, std::chars_format format, int precision) {
    std::array<char, 64> digits{};
    const auto [end, fault] = std::to_chars(digits.data(), digits.data() + digits.size(), number, format, precision);
    return fault == std::errc() ? std::string(digits.data(), end) : concat(number);
}

} // namespace

std::string fixed_figure(double number, int decimals) {
    return figure_of(number, std::chars_format::fixed, decimals);
}

std::string short_figure(double number) {
    const bool long_whole = (number >= 1e4 && number < 1e9) || (number <= -1e4 && number > -1e9);
    return long_whole ? fixed_figure(number, 0) : figure_of(number, std::chars_format::general, 4);
}

std::string bytes_figure(std::size_t bytes) {
    constexpr double kibi = 1024;
    auto amount = static_cast<double>(bytes);
    if (amount < kibi) return concat(bytes, " B");
    for (const char* unit : {" KiB", " MiB"}) {
        amount /= kibi;
        if (amount < kibi) return fixed_figure(amount, 1) + unit;
    }
    return fixed_figure(amount / kibi, 1) + " GiB";
}

std::string clock_figure(Tick tick, int rate) {
    const Tick hundredths = tick * 100 / static_cast<Tick>(rate);
    const auto two_digits = [](Tick number) { return concat(100 + number).substr(1); };
    return concat(hundredths / 6000, ':', two_digits(hundredths / 100 % 60), '.', two_digits(hundredths % 100));
}

} // namespace weft::detail
