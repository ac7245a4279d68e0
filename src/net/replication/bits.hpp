#pragma once

// Strings of bits, lowest first. A number is in exponential Golomb code: `order` + 1 bits below 2 to that power, and
// two more for each doubling.

#include <weft/core/error.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <span>
#include <vector>

namespace weft::net::detail::replica {

class BitWriter {
public:
    /// `value` has no bit beyond the first `count`, which is at most 64.
    void bits(std::uint64_t value, unsigned count) {
        if (count == 0) return;
        const auto used = static_cast<unsigned>(size_ % 64);
        if (used == 0) words_.push_back(0);
        words_.back() |= value << used;
        if (used + count > 64) words_.push_back(value >> (64 - used));
        size_ += count;
    }
    void bit(bool set) { bits(set ? 1 : 0, 1); }

    /// The order is from 1 to 63.
    void number(std::uint64_t value, unsigned order) {
        const std::uint64_t high = (value >> order) + 1;
        const auto width = static_cast<unsigned>(std::bit_width(high)) - 1;
        bits(std::uint64_t{1} << width, width + 1);
        bits(high ^ std::uint64_t{1} << width, width);
        bits(value & ((std::uint64_t{1} << order) - 1), order);
    }
    /// For a difference, which may be below zero.
    void difference(std::uint64_t value, unsigned order) { number(value << 1U ^ (0 - (value >> 63U)), order); }

    void bytes(std::span<const std::byte> data) {
        for (const std::byte byte : data) bits(std::to_integer<std::uint64_t>(byte), 8);
    }
    void append(const BitWriter& other) {
        std::size_t left = other.size_;
        for (const std::uint64_t word : other.words_) {
            const auto count = static_cast<unsigned>(std::min<std::size_t>(left, 64));
            bits(word, count);
            left -= count;
        }
    }

    /// In bits.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> written() const {
        return std::as_bytes(std::span(words_)).first((size_ + 7) / 8);
    }
    void clear() {
        words_.clear();
        size_ = 0;
    }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

/// Throws for data that ends too soon.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> data) : data_(data) {}

    std::uint64_t bits(unsigned count) {
        if (count > data_.size() * 8 - at_) throw Error("a packet ends too soon");
        std::uint64_t value = 0;
        for (unsigned got = 0; got < count;) {
            const auto skipped = static_cast<unsigned>(at_ % 8);
            const unsigned taken = std::min(8 - skipped, count - got);
            value |= (std::to_integer<std::uint64_t>(data_[at_ / 8]) >> skipped & ((1U << taken) - 1)) << got;
            got += taken;
            at_ += taken;
        }
        return value;
    }
    bool bit() { return bits(1) != 0; }

    std::uint64_t number(unsigned order) {
        unsigned width = 0;
        while (!bit())
            if (++width > 63) throw Error("a packet has a number that is too long");
        const std::uint64_t high = (std::uint64_t{1} << width | bits(width)) - 1;
        return high << order | bits(order);
    }
    /// Throws unless it is below `end`.
    std::uint64_t number_below(std::uint64_t end, unsigned order) {
        const std::uint64_t value = number(order);
        if (value >= end) throw Error("a packet has a number that is out of range");
        return value;
    }
    std::uint64_t difference(unsigned order) {
        const std::uint64_t code = number(order);
        return code >> 1U ^ (0 - (code & 1U));
    }

    void append_bytes(std::vector<std::byte>& to, std::uint64_t count) {
        if (count > (data_.size() * 8 - at_) / 8) throw Error("a packet ends too soon");
        std::generate_n(std::back_inserter(to), count, [&] { return static_cast<std::byte>(bits(8)); });
    }

    /// What follows the byte that it has come to.
    [[nodiscard]] std::span<const std::byte> rest() const { return data_.subspan((at_ + 7) / 8); }

private:
    std::span<const std::byte> data_;
    std::size_t at_ = 0;
};

} // namespace weft::net::detail::replica
