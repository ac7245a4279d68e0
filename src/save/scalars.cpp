#include "scalars.hpp"

#include <weft/core/text.hpp>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace weft::detail {
namespace {

constexpr std::string_view nan_prefix = "nan:";

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <class Number, class... Base>
bool parse_all(std::string_view text, Number& number, Base... base) {
    const std::from_chars_result result = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return result.ec == std::errc{} && result.ptr == text.data() + text.size();
}

template <class Float>
void add_float_as(JsonTree& tree, std::string_view key, std::span<const std::byte> bytes) {
    BitsOf<Float> bits = 0;
    std::memcpy(&bits, bytes.data(), sizeof bits);
    const auto number = std::bit_cast<Float>(bits);
    if (std::isinf(number)) {
        tree.add(JsonKind::Text, key, number < 0 ? "-inf" : "inf");
    } else if (bits == std::bit_cast<BitsOf<Float>>(std::numeric_limits<Float>::quiet_NaN())) {
        tree.add(JsonKind::Text, key, "nan");
    } else if (std::isnan(number)) {
        tree.add(JsonKind::Text, key, concat(nan_prefix, to_hex(bits).substr(16 - 2 * sizeof bits)));
    } else {
        std::array<char, 40> digits{};
        char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
        // Without a point, other programs take it for an integer, and lose the sign of a zero.
        if (std::string_view(digits.data(), end).find_first_of(".e") == std::string_view::npos) {
            *end++ = '.';
            *end++ = '0';
        }
        tree.add(JsonKind::Number, key, {digits.data(), end});
    }
}

template <class Float>
Fit read_special(std::string_view text, Float& target) {
    using Limits = std::numeric_limits<Float>;
    BitsOf<Float> bits = 0;
    if (text == "inf" || text == "-inf") {
        target = text == "inf" ? Limits::infinity() : -Limits::infinity();
    } else if (text.starts_with(nan_prefix) && parse_all(text.substr(nan_prefix.size()), bits, 16) &&
               std::isnan(std::bit_cast<Float>(bits))) {
        std::memcpy(&target, &bits, sizeof bits);
    } else if (text == "nan" || text.starts_with(nan_prefix)) {
        target = Limits::quiet_NaN();
    } else {
        return Fit::WrongKind;
    }
    return Fit::Exact;
}

std::size_t significant_digits(std::string_view digits) {
    digits = digits.substr(0, digits.find_first_of("eE"));
    const std::size_t first = digits.find_first_not_of("-0.");
    if (first == std::string_view::npos) return 0;
    digits = digits.substr(first, digits.find_last_not_of("0.") + 1 - first);
    return digits.size() - (digits.find('.') == std::string_view::npos ? 0 : 1);
}

/// Whether the digits say more than the float that they became, as those of a double or a long integer can.
template <class Float>
bool was_rounded(std::string_view digits, Float number) {
    using Limits = std::numeric_limits<Float>;
    if (digits.size() <= Limits::digits10) return false;
    if (std::uint64_t whole = 0; parse_all(digits.substr(digits[0] == '-' ? 1 : 0), whole))
        return whole != 0 && std::bit_width(whole >> std::countr_zero(whole)) > unsigned{Limits::digits};
    double wide = 0;
    return sizeof(Float) < sizeof wide && significant_digits(digits) > Limits::max_digits10 &&
           parse_all(digits, wide) && wide != static_cast<double>(number);
}

template <class Float>
Fit read_float_as(JsonNode node, Float& target) {
    if (node.is(JsonKind::Text)) return read_special(node.text(), target);
    if (!node.is(JsonKind::Number)) return Fit::WrongKind;
    Float number = 0;
    if (!parse_all(node.text(), number)) return Fit::OutOfRange;
    target = number;
    return was_rounded(node.text(), number) ? Fit::Rounded : Fit::Exact;
}

std::optional<std::uint64_t> whole_magnitude(std::string_view digits) {
    if (const std::size_t last = digits.find_last_not_of('0'); last != std::string_view::npos && digits[last] == '.')
        digits = digits.substr(0, last);
    if (std::uint64_t whole = 0; parse_all(digits, whole)) return whole;
    // Beyond 2^53, a double cannot tell whether the digits were those of a whole number.
    double number = 0;
    if (!parse_all(digits, number) || number >= 0x1p53 || number != std::floor(number)) return {};
    return static_cast<std::uint64_t>(number);
}

} // namespace

void add_float(JsonTree& tree, std::string_view key, std::span<const std::byte> bytes) {
    if (bytes.size() == sizeof(float))
        add_float_as<float>(tree, key, bytes);
    else
        add_float_as<double>(tree, key, bytes);
}

Fit read_bool(JsonNode node, Value target) {
    if (!node.is(JsonKind::Bool) && !node.is(JsonKind::Number)) return Fit::WrongKind;
    const bool set = node.text() == "true" || node.text() == "1";
    if (!set && node.text() != "false" && node.text() != "0") return Fit::OutOfRange;
    target.set_bool(set);
    return Fit::Exact;
}

Fit read_integer(JsonNode node, Value target) {
    if (node.is(JsonKind::Bool)) {
        target.set_int(node.text() == "true" ? 1 : 0);
        return Fit::Exact;
    }
    if (!node.is(JsonKind::Number)) return Fit::WrongKind;
    const bool negative = node.text().starts_with('-');
    const std::optional<std::uint64_t> magnitude = whole_magnitude(node.text().substr(negative ? 1 : 0));
    const bool is_signed = target.type().is_signed;
    const std::uint64_t highest = UINT64_MAX >> (64 - 8 * target.type().size + (is_signed ? 1 : 0));
    const std::uint64_t lowest = is_signed ? highest + 1 : 0;
    if (!magnitude || *magnitude > (negative ? lowest : highest)) return Fit::OutOfRange;
    target.set_uint(negative ? 0 - *magnitude : *magnitude);
    return Fit::Exact;
}

Fit read_float(JsonNode node, Value target) {
    return target.type().size == sizeof(float) ? read_float_as(node, object_at<float>(target.data()))
                                               : read_float_as(node, object_at<double>(target.data()));
}

Fit read_text(JsonNode node, Value target) {
    if (node.is(JsonKind::Text)) {
        target.set_text(node.text());
        return Fit::Exact;
    }
    const std::optional<JsonNode> hex = node.find("hex");
    if (!hex || !hex->is(JsonKind::Text) || hex->text().size() % 2 != 0 || node.count() != 1) return Fit::WrongKind;
    std::string bytes;
    for (std::size_t at = 0; at < hex->text().size(); at += 2) {
        std::uint8_t byte = 0;
        if (!parse_all(hex->text().substr(at, 2), byte, 16)) return Fit::WrongKind;
        bytes += static_cast<char>(byte);
    }
    target.set_text(bytes);
    return Fit::Exact;
}

} // namespace weft::detail
