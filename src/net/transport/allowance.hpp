#pragma once

#include "instant.hpp"

#include <algorithm>

namespace weft::net::detail {

/// So much a second, of which two seconds' worth can be saved up.
class Allowance {
public:
    explicit Allowance(std::size_t each_second) : rate_(static_cast<float>(each_second)), left_(2 * rate_) {}

    [[nodiscard]] bool spend(std::size_t amount, Instant now) {
        if (last_ && now > *last_) left_ = std::min(left_ + rate_ * seconds_in(now - *last_), 2 * rate_);
        last_ = now;
        if (left_ < static_cast<float>(amount)) return false;
        left_ -= static_cast<float>(amount);
        return true;
    }

private:
    float rate_;
    float left_;
    std::optional<Instant> last_;
};

} // namespace weft::net::detail
