#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

namespace weft::net::detail {

/// Which unreliable packets have come. They are numbered from 0, and carry the low 16 bits of their number.
class Arrivals {
public:
    /// The whole number, or nothing for a packet that has come before or is too old to tell.
    [[nodiscard]] std::optional<std::uint64_t> number_if_new(std::uint16_t low_bits) const {
        const auto ahead = static_cast<std::int16_t>(low_bits - static_cast<std::uint16_t>(expected_));
        if (ahead >= 0) return expected_ + static_cast<std::uint64_t>(ahead);
        const auto age = static_cast<std::size_t>(-ahead - 1);
        if (age >= expected_ || age >= seen_.size() || seen_[age]) return std::nullopt;
        return expected_ - 1 - age;
    }

    void note(std::uint64_t number) {
        if (number >= expected_) {
            seen_ <<= number + 1 - expected_;
            expected_ = number + 1;
        }
        seen_.set(expected_ - 1 - number);
    }

    /// The part of the latest packets that never came.
    [[nodiscard]] float loss() const {
        const std::size_t counted = expected_ < counted_for_loss ? expected_ : counted_for_loss;
        if (counted == 0) return 0;
        const std::size_t came = (seen_ << (seen_.size() - counted)).count();
        return static_cast<float>(counted - came) / static_cast<float>(counted);
    }

private:
    static constexpr std::size_t counted_for_loss = 256;

    std::uint64_t expected_ = 0;
    std::bitset<1024> seen_; ///< By age.
};

} // namespace weft::net::detail
