#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace weft::detail {

/// Holds every 64-bit integer, and the difference of any two doubles, so one piece of code serves every type.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64 &&
              std::numeric_limits<Exact>::max_exponent > std::numeric_limits<double>::max_exponent);

enum class NumberKind : std::uint8_t { Integer, Float, Double };

template <class Number>
inline constexpr NumberKind number_kind = std::is_integral_v<Number>      ? NumberKind::Integer
                                          : std::is_same_v<Number, float> ? NumberKind::Float
                                                                          : NumberKind::Double;

/// The values that a widget may give.
class NumberRules {
public:
    /// The limits may be in either order. One that is infinite or NaN is that of the type. Steps count from `origin`.
    NumberRules(NumberKind kind, Exact min, Exact max, double step, Exact origin);

    [[nodiscard]] NumberKind kind() const { return kind_; }
    [[nodiscard]] Exact low() const { return low_; }
    [[nodiscard]] Exact high() const { return high_; }
    /// Zero, if there is none.
    [[nodiscard]] Exact step() const { return step_; }

    [[nodiscard]] Exact clamp(Exact value) const;
    /// The nearest value that is allowed. With no step, a value that is known only to within `precision` loses the
    /// digits that mean nothing. The limits are always allowed.
    [[nodiscard]] Exact settle(Exact value, Exact precision = 0) const;
    /// As `settle(value + change)`, but it moves on from `value` even if that is too great a number for a step to
    /// change.
    [[nodiscard]] Exact step_by(Exact value, Exact change, Exact precision) const;

private:
    NumberKind kind_;
    Exact low_;
    Exact high_;
    Exact step_;
    Exact origin_;
};

/// The greatest power of ten that is no more than a positive number.
[[nodiscard]] Exact decade_of(Exact value);
/// How many decimals show a step, up to six.
[[nodiscard]] int decimals_of(Exact step);

/// By a format such as printf takes, with at most one conversion, of d, i, u, x, X, f, e or g. Any conversion suits
/// any number. Throws if the format is not one of those.
[[nodiscard]] std::string format_number(Exact value, std::string_view format);
/// With from `least` to `most` decimals, or with an exponent if it is very great or small.
[[nodiscard]] std::string plain_number(Exact value, int least, int most);
/// The fewest digits that read back as the same number.
[[nodiscard]] std::string exact_number(Exact value, NumberKind kind);
/// Decimal with a point or a comma, or hex after "0x". Never NaN.
[[nodiscard]] std::optional<Exact> parse_number(std::string_view text);

} // namespace weft::detail
