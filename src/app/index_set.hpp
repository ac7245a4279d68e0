#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace weft::detail {

/// A set of entities' indices, as a bit each. It keeps its memory.
class IndexSet {
public:
    void clear() { std::ranges::fill(words_, 0); }

    [[nodiscard]] bool contains(std::uint32_t index) const {
        return index / word_bits < words_.size() && (words_[index / word_bits] & bit_of(index)) != 0;
    }

    /// Returns whether it is new.
    bool insert(std::uint32_t index) {
        if (contains(index)) return false;
        if (index / word_bits >= words_.size()) words_.resize(index / word_bits + 1);
        words_[index / word_bits] |= bit_of(index);
        return true;
    }

    void insert_all(const IndexSet& other) {
        if (other.words_.size() > words_.size()) words_.resize(other.words_.size());
        for (std::size_t word = 0; word < other.words_.size(); ++word) words_[word] |= other.words_[word];
    }

    /// From the lowest up.
    template <class Visit>
    void each(Visit visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word)
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(static_cast<std::uint32_t>(word * word_bits) +
                      static_cast<std::uint32_t>(std::countr_zero(bits)));
    }

private:
    static constexpr std::size_t word_bits = 64;

    [[nodiscard]] static std::uint64_t bit_of(std::uint32_t index) { return std::uint64_t{1} << index % word_bits; }

    std::vector<std::uint64_t> words_;
};

} // namespace weft::detail
