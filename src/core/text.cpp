#include <weft/core/text.hpp>

#include <array>
#include <charconv>

namespace weft {
namespace {

template <class Number, class... Options>
std::string digits_of(Number number, Options... options) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, options...).ptr};
}

} // namespace

void detail::append_number(std::string& text, float number) {
    text += digits_of(number);
}

void detail::append_number(std::string& text, double number) {
    text += digits_of(number);
}

std::string to_hex(std::uint64_t number) {
    const std::string digits = digits_of(number, 16);
    return std::string(16 - digits.size(), '0') + digits;
}

} // namespace weft
