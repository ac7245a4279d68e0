#include "number_rules.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

Exact greatest_of(NumberKind kind) {
    return kind == NumberKind::Float ? static_cast<Exact>(std::numeric_limits<float>::max())
                                     : static_cast<Exact>(std::numeric_limits<double>::max());
}

/// 0.1F is 0.100000001, but a tenth was meant.
Exact as_written(Exact value) {
    const bool is_float =
        std::abs(value) <= greatest_of(NumberKind::Float) && static_cast<Exact>(static_cast<float>(value)) == value;
    if (value == std::round(value)) return value;
    return parse_number(exact_number(value, is_float ? NumberKind::Float : NumberKind::Double)).value_or(value);
}

Exact stored(Exact value, NumberKind kind) {
    if (kind == NumberKind::Integer) return std::round(value);
    return kind == NumberKind::Float ? static_cast<Exact>(static_cast<float>(value))
                                     : static_cast<Exact>(static_cast<double>(value));
}

} // namespace

NumberRules::NumberRules(NumberKind kind, Exact min, Exact max, double step, Exact origin)
    : kind_(kind), step_(std::isfinite(step) ? std::abs(static_cast<Exact>(step)) : 0), origin_(origin) {
    const Exact greatest = greatest_of(kind);
    low_ = std::isnan(min) ? -greatest : std::clamp(min, -greatest, greatest);
    high_ = std::isnan(max) ? greatest : std::clamp(max, -greatest, greatest);
    if (low_ > high_) std::swap(low_, high_);
    if (kind == NumberKind::Integer && step_ > 0) step_ = std::max(1.0L, std::round(step_));
    if (!(std::abs(origin_) < greatest)) origin_ = 0;
}

Exact NumberRules::clamp(Exact value) const {
    return std::clamp(std::isnan(value) ? 0 : value, low_, high_);
}

Exact NumberRules::settle(Exact value, Exact precision) const {
    value = clamp(value);
    if (value == low_ || value == high_) return value;
    if (step_ > 0) {
        const Exact step = as_written(step_);
        const Exact origin = as_written(origin_);
        value = origin + std::round((value - origin) / step) * step;
        // So that three tenths are the 0.3 that a program would write, and zero is zero.
        const Exact grain = decade_of(step) / 1e9L;
        if (kind_ != NumberKind::Integer) value = std::round(value / grain) * grain;
    } else if (precision > 0 && kind_ != NumberKind::Integer) {
        value = std::round(value / decade_of(precision)) * decade_of(precision);
    }
    // Adding zero turns -0 into 0.
    return stored(clamp(value), kind_) + 0;
}

Exact NumberRules::step_by(Exact value, Exact change, Exact precision) const {
    const Exact settled = settle(value + change, precision);
    if (settled != value || change == 0) return settled;
    const Exact limit = change > 0 ? high_ : low_;
    if (kind_ == NumberKind::Integer) return settle(value + (change > 0 ? 1 : -1) * std::max(1.0L, step_));
    if (kind_ == NumberKind::Float)
        return static_cast<Exact>(std::nextafter(static_cast<float>(value), static_cast<float>(limit)));
    return static_cast<Exact>(std::nextafter(static_cast<double>(value), static_cast<double>(limit)));
}

Exact decade_of(Exact value) {
    // A float's thousandth may be a little under a thousandth.
    return std::pow(10.0L, std::floor(std::log10(value) + 1e-6L));
}

int decimals_of(Exact step) {
    int decimals = 0;
    for (; decimals < 6 && std::abs(step - std::round(step)) > step * 1e-6L; ++decimals) step *= 10;
    return decimals;
}

} // namespace weft::detail
