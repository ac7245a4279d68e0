// A chunk as text, which is a stored format: see docs/reference/save-formats.md.

#include <weft/voxel/chunk.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::voxel {
namespace {

constexpr std::size_t alphabet_size = 26;

/// In base 26, with the last letter small and any before it capital.
void append_palette_letters(std::string& text, std::size_t place, char first_letter = 'a') {
    if (place >= alphabet_size) append_palette_letters(text, place / alphabet_size, 'A');
    text += static_cast<char>(first_letter + static_cast<int>(place % alphabet_size));
}

class ChunkRunReader {
public:
    ChunkRunReader(std::string_view text, std::size_t start) : text_(text), at_(start) {}

    void read(std::size_t names, std::span<std::uint16_t, chunk_volume> cells) {
        std::size_t filled = 0;
        std::size_t used = 0;
        while (at_ < text_.size()) {
            const std::size_t count = next_is('1', '9') ? number('0', '9', 10) : 1;
            std::size_t place = number('A', 'Z', alphabet_size);
            if (!next_is('a', 'z')) fail("a run is a count and then letters, of which the last is small");
            place = place * alphabet_size + static_cast<std::size_t>(text_[at_] - 'a');
            if (place >= names) fail(concat("a run is of block ", place + 1, ", and ", names, " are named"));
            if (place > used) fail("the blocks are not named in the order in which they appear");
            if (count > chunk_volume - filled) fail(concat("there are more than ", chunk_volume, " cells"));
            std::ranges::fill(cells.subspan(filled, count), static_cast<std::uint16_t>(place));
            filled += count;
            used = std::max(used, place + 1);
            ++at_;
        }
        if (filled < chunk_volume) fail(concat("it ends after ", filled, " of its ", chunk_volume, " cells"));
        if (used < names) fail(concat("it names ", names, " blocks and holds ", used));
    }

private:
    [[nodiscard]] bool next_is(char lowest, char highest) const {
        return at_ < text_.size() && text_[at_] >= lowest && text_[at_] <= highest;
    }

    std::size_t number(char zero, char highest, std::size_t base) {
        std::size_t value = 0;
        for (; next_is(zero, highest); ++at_) {
            value = value * base + static_cast<std::size_t>(text_[at_] - zero);
            if (value > chunk_volume) fail(concat("a number is above ", chunk_volume));
        }
        return value;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(concat("at letter ", at_ + 1, " of a chunk, ", cause));
    }

    std::string_view text_;
    std::size_t at_;
};

} // namespace

std::string Chunk::to_text() const {
    std::array<std::uint16_t, chunk_volume> cells;
    unpack(cells);
    constexpr std::size_t unnamed = SIZE_MAX;
    std::vector<std::size_t> stored_places(palette_.size(), unnamed);
    std::size_t named = 0;
    std::string names;
    std::string runs;
    for (std::size_t first = 0; first < chunk_volume;) {
        const std::uint16_t place = cells[first];
        std::size_t end = first + 1;
        while (end < chunk_volume && cells[end] == place) ++end;
        if (stored_places[place] == unnamed) {
            names += concat(named > 0 ? " " : "", palette_[place].name());
            stored_places[place] = named++;
        }
        if (end - first > 1) runs += std::to_string(end - first);
        append_palette_letters(runs, stored_places[place]);
        first = end;
    }
    return concat(names, '|', runs);
}

Chunk Chunk::from_text(std::string_view text) {
    const std::size_t bar = text.find('|');
    if (bar == std::string_view::npos) throw Error("a chunk has no '|' between the names of its blocks and its cells");
    const std::string_view names = text.substr(0, bar);

    // The cells go first, since a name stays in the process's table for good, and only they bound how many there are.
    std::array<std::uint16_t, chunk_volume> cells;
    ChunkRunReader(text, bar + 1).read(static_cast<std::size_t>(std::ranges::count(names, ' ')) + 1, cells);
    std::vector<Block> palette;
    for (std::size_t first = 0; first <= names.size();) {
        const std::size_t end = std::min(names.find(' ', first), names.size());
        palette.emplace_back(names.substr(first, end - first));
        first = end + 1;
    }
    return {palette, cells};
}

} // namespace weft::voxel
