#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/tile_grid.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace weft {
namespace {

/// Takes the number that `text` starts with, if there is one.
template <class Number>
bool take_number(std::string_view& text, Number& number) {
    const auto [rest, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
    return failure == std::errc();
}

bool take_letter(std::string_view& text, char letter) {
    if (!text.starts_with(letter)) return false;
    text.remove_prefix(1);
    return true;
}

/// Reads a word such as "7", "7tx", "7r2" or "0*32".
bool read_run(std::string_view word, Tile& tile, int& count) {
    if (!take_number(word, tile.id)) return false;
    while (!word.empty() && word.front() != '*') {
        if (take_letter(word, 't'))
            tile.transpose = true;
        else if (take_letter(word, 'x'))
            tile.flip_x = true;
        else if (take_letter(word, 'y'))
            tile.flip_y = true;
        else if (!take_letter(word, 'r') || !take_number(word, tile.sixths))
            return false;
    }
    if (take_letter(word, '*') && !take_number(word, count)) return false;
    return word.empty() && count > 0;
}

} // namespace

std::vector<TileGrid::Chunk::Run>::const_iterator TileGrid::Chunk::run_at(int place) const {
    return std::ranges::upper_bound(runs_, place, {}, &Run::end);
}

Tile TileGrid::Chunk::get(int place) const {
    const auto run = run_at(place);
    return run != runs_.end() ? run->tile : Tile{};
}

bool TileGrid::Chunk::holds_only(int begin, int end, Tile tile) const {
    const auto run = run_at(begin);
    return run != runs_.end() ? run->tile == tile && run->end >= end : !tile;
}

void TileGrid::Chunk::fill(int begin, int end, Tile tile) {
    // A grid that is being loaded only ever appends.
    if (const int used = runs_.empty() ? 0 : runs_.back().end; used <= begin) {
        if (!tile) return;
        if (used < begin) runs_.push_back({Tile{}, begin});
        if (runs_.empty() || runs_.back().tile != tile) runs_.push_back({tile});
        runs_.back().end = end;
        return;
    }
    if (runs_.back().end < cells) runs_.push_back({Tile{}, cells});
    // The runs that hold the cells just outside are rewritten too, since they may be cut short or joined to the new
    // one.
    const auto before = run_at(begin - 1);
    const auto after = run_at(std::min(end, cells - 1));
    std::array<Run, 3> fresh;
    std::size_t count = 0;
    if (begin > 0 && before->tile != tile) fresh[count++] = {before->tile, begin};
    if (end < cells && after->tile != tile) fresh[count++] = {tile, end};
    fresh[count++] = end < cells ? *after : Run{tile, cells};
    runs_.insert(runs_.erase(before, after + 1), fresh.data(), fresh.data() + count);
    if (!runs_.back().tile) runs_.pop_back();
}

void TileGrid::Chunk::each(int begin, int end, FunctionRef<void(int place, Tile tile)> visit) const {
    for (auto run = run_at(begin); run != runs_.end() && begin < end; begin = (run++)->end) {
        if (!run->tile) continue;
        for (int place = begin; place < std::min(end, run->end); ++place) visit(place, run->tile);
    }
}

std::string TileGrid::Chunk::to_text() const {
    std::string text;
    int begin = 0;
    for (const Run& run : runs_) {
        if (begin > 0) text += ' ';
        text += std::to_string(run.tile.id);
        if (run.tile.transpose) text += 't';
        if (run.tile.flip_x) text += 'x';
        if (run.tile.flip_y) text += 'y';
        if (run.tile.sixths != 0) text += concat('r', int{run.tile.sixths});
        if (run.end - begin > 1) text += concat('*', run.end - begin);
        begin = run.end;
    }
    return text;
}

TileGrid::Chunk TileGrid::Chunk::from_text(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    Chunk chunk;
    int filled = 0;
    for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
        const std::string_view word = text.substr(start, text.find_first_of(spaces, start) - start);
        Tile tile;
        int count = 1;
        if (!read_run(word, tile, count)) {
            throw Error(concat('"', word.substr(0, 40), "\" is not a tile; write an id, then any of the flips t, x ",
                               "and y, r and its sixths of a turn, and * and a count if it repeats"));
        }
        if (count > cells - filled) throw Error(concat("a chunk has room for only ", cells, " tiles"));
        if (tile) chunk.fill(filled, filled + count, tile);
        filled += count;
        start = text.find_first_not_of(spaces, start + word.size());
    }
    return chunk;
}

} // namespace weft
