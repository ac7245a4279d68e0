#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/tile_grid.hpp>

#include <algorithm>
#include <bit>

namespace weft {
namespace {

constexpr int side = TileGrid::chunk_side;
constexpr int side_bits = std::countr_zero(unsigned{side});
static_assert(side == 1 << side_bits);

/// Rounds down, so cell -1 is in chunk -1.
constexpr int chunk_of(int cell) {
    return cell >> side_bits;
}

constexpr int place_of(int x, int y) {
    return (y & (side - 1)) * side + (x & (side - 1));
}

constexpr bool in_range(IVec2 cell) {
    return std::min(cell.x, cell.y) >= -TileGrid::max_cell && std::max(cell.x, cell.y) <= TileGrid::max_cell;
}

void require_in_range(IVec2 cell) {
    if (in_range(cell)) return;
    throw Error(concat("cell (", cell.x, ", ", cell.y, ") is outside the TileGrid, which reaches ", TileGrid::max_cell,
                       " cells in each direction"));
}

template <class Map>
struct Slice {
    typename Map::const_iterator from;
    typename Map::const_iterator to;

    [[nodiscard]] auto begin() const { return from; }
    [[nodiscard]] auto end() const { return to; }
    [[nodiscard]] bool empty() const { return from == to; }
};

/// The rows, or the chunks of a row, that reach the cells from `first` to `last`. An edited save may hold some beyond
/// `max_cell`, whose cells no int could number; nothing ever sees those.
template <class Map>
Slice<Map> reaching(const Map& map, int first = -TileGrid::max_cell, int last = TileGrid::max_cell) {
    first = std::max(first, -TileGrid::max_cell);
    last = std::min(last, TileGrid::max_cell);
    if (last < first) return {map.end(), map.end()};
    return {map.lower_bound(chunk_of(first)), map.upper_bound(chunk_of(last))};
}

template <class Map>
const typename Map::mapped_type* find_in(const Map& map, typename Map::key_type key) {
    const auto found = map.find(key);
    return found != map.end() ? &found->second : nullptr;
}

template <class Rows>
auto* find_chunk(const Rows& rows, IVec2 place) {
    const auto* row = find_in(rows, place.y);
    return row != nullptr ? find_in(**row, place.x) : nullptr;
}

struct Extent {
    IVec2 first{0, 0};
    IVec2 last{-1, -1};
};

template <class Rows>
Extent extent_of(const Rows& rows) {
    Extent extent;
    for (const auto& [y, row] : reaching(rows)) {
        const auto chunks = reaching(*row);
        if (chunks.empty()) continue;
        const IVec2 first = IVec2{chunks.begin()->first, y} * side;
        const IVec2 last = IVec2{std::prev(chunks.end())->first, y} * side + IVec2{side - 1, side - 1};
        if (extent.last.x < extent.first.x) extent = {first, last};
        extent.first.x = std::min(extent.first.x, first.x);
        extent.last = {std::max(extent.last.x, last.x), last.y};
    }
    return extent;
}

} // namespace

TileShape TileShape::solid() {
    return {.polygons = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}};
}

TileShape TileShape::platform() {
    return {.polygons = solid().polygons, .one_way = true};
}

TileShape TileShape::slope(float left, float right) {
    if (!(left >= 0 && left <= 1 && right >= 0 && right <= 1))
        throw Error(concat("a slope's heights are parts of the cell from 0 to 1, not ", left, " and ", right));
    if (left == 0 && right == 0) return {};
    std::vector<Vec2> points{{0, 1 - left}, {1, 1 - right}};
    if (right > 0) points.push_back({1, 1});
    if (left > 0) points.push_back({0, 1});
    return {.polygons = {std::move(points)}};
}

Tile TileGrid::get(IVec2 cell) const {
    const Shared<Chunk>* chunk = in_range(cell) ? find_chunk(*rows_, {chunk_of(cell.x), chunk_of(cell.y)}) : nullptr;
    return chunk != nullptr ? (*chunk)->get(place_of(cell.x, cell.y)) : Tile{};
}

void TileGrid::set(IVec2 cell, Tile tile) {
    fill(cell, cell, tile);
}

void TileGrid::fill(IVec2 first, IVec2 last, Tile tile) {
    require_in_range(first);
    require_in_range(last);
    if (last.x < first.x || last.y < first.y) return;
    if (tile) {
        for (int y = chunk_of(first.y); y <= chunk_of(last.y); ++y)
            for (int x = chunk_of(first.x); x <= chunk_of(last.x); ++x) fill_chunk({x, y}, first, last, tile);
        return;
    }
    // Clearing costs only as much as the chunks that are there, and an empty cell keeps no flips.
    std::vector<IVec2> places;
    for (const auto& [y, row] : reaching(*rows_, first.y, last.y))
        for (const auto& [x, chunk] : reaching(*row, first.x, last.x)) places.push_back({x, y});
    for (const IVec2 place : places) fill_chunk(place, first, last, Tile{});
}

void TileGrid::fill_chunk(IVec2 place, IVec2 first, IVec2 last, Tile tile) {
    const IVec2 corner = place * side;
    const int left = std::max(first.x - corner.x, 0);
    const int right = std::min(last.x - corner.x + 1, side);
    const int bottom = std::min(last.y - corner.y + 1, side);
    int y = std::max(first.y - corner.y, 0);

    if (const Shared<Chunk>* chunk = find_chunk(*rows_, place)) {
        while (y < bottom && (*chunk)->holds_only(y * side + left, y * side + right, tile)) ++y;
        if (y == bottom) return;
    }
    edit_chunk(place, [&](Chunk& chunk) {
        for (; y < bottom; ++y) chunk.fill(y * side + left, y * side + right, tile);
    });
}

void TileGrid::set_row(IVec2 first, std::span<const Tile> tiles) {
    if (tiles.empty()) return;
    require_in_range(first);
    require_in_range({first.x + static_cast<int>(std::min(tiles.size() - 1, std::size_t{4} * max_cell)), first.y});
    while (!tiles.empty()) {
        const IVec2 place{chunk_of(first.x), chunk_of(first.y)};
        const int begin = place_of(first.x, first.y);
        const int count = std::min(side - begin % side, static_cast<int>(tiles.size()));
        const auto tile = [&](int index) {
            const Tile given = tiles[static_cast<std::size_t>(index)];
            return given ? given : Tile{};
        };
        const Shared<Chunk>* old = find_chunk(*rows_, place);
        int same = 0;
        while (same < count && tile(same) == (old != nullptr ? (*old)->get(begin + same) : Tile{})) ++same;
        if (same < count) {
            edit_chunk(place, [&](Chunk& chunk) {
                for (int index = same; index < count; ++index)
                    chunk.fill(begin + index, begin + index + 1, tile(index));
            });
        }
        first.x += count;
        tiles = tiles.subspan(static_cast<std::size_t>(count));
    }
}

void TileGrid::edit_chunk(IVec2 place, FunctionRef<void(Chunk& chunk)> edit) {
    auto& rows = rows_.write();
    Row& row = rows[place.y].write();
    Chunk& chunk = row[place.x].write();
    edit(chunk);
    if (chunk.empty()) row.erase(place.x);
    if (row.empty()) rows.erase(place.y);
}

void TileGrid::each(IVec2 first, IVec2 last, FunctionRef<void(IVec2 cell, Tile tile)> visit) const {
    first = {std::max(first.x, -max_cell), std::max(first.y, -max_cell)};
    last = {std::min(last.x, max_cell), std::min(last.y, max_cell)};
    const auto rows = rows_; // Held, so that an edit by `visit` makes a copy.
    for (const auto& [row_number, row] : reaching(*rows, first.y, last.y)) {
        const auto chunks = reaching(*row, first.x, last.x);
        if (chunks.empty()) continue;
        const int bottom = std::min(last.y, row_number * side + side - 1);
        for (int y = std::max(first.y, row_number * side); y <= bottom; ++y) {
            for (const auto& [column, chunk] : chunks) {
                const int left = column * side;
                chunk->each(place_of(std::max(first.x, left), y), place_of(std::min(last.x, left + side - 1), y) + 1,
                            [&](int place, Tile tile) { visit({left + place % side, y}, tile); });
            }
        }
    }
}

bool TileGrid::has_chunks(IVec2 first, IVec2 last) const {
    return std::ranges::any_of(reaching(*rows_, first.y, last.y),
                               [&](const auto& row) { return !reaching(*row.second, first.x, last.x).empty(); });
}

IVec2 TileGrid::first_cell() const {
    return extent_of(*rows_).first;
}

IVec2 TileGrid::last_cell() const {
    return extent_of(*rows_).last;
}

void TileGrid::set_shape(std::uint32_t id, TileShape shape) {
    if (id == 0) throw Error("tile 0 is the empty cell, and cannot have a shape");
    const TileShape* old = find_in(*shapes_, id);
    if (shape.polygons.empty()) {
        if (old != nullptr) shapes_.write().erase(id);
    } else if (old == nullptr || *old != shape) {
        shapes_.write()[id] = std::move(shape);
    }
}

const TileShape* TileGrid::shape(std::uint32_t id) const {
    const TileShape* found = find_in(*shapes_, id);
    return id != 0 && found != nullptr && !found->polygons.empty() ? found : nullptr;
}

void TileGrid::each_shape(FunctionRef<void(std::uint32_t id, const TileShape& shape)> visit) const {
    const auto shapes = shapes_;
    for (const auto& [id, shape] : *shapes)
        if (id != 0 && !shape.polygons.empty()) visit(id, shape);
}

void TileGrid::describe(Describe<TileGrid>& type) {
    type.field("cell_size", &TileGrid::cell_size).field("layout", &TileGrid::layout);
    type.field("rows", &TileGrid::rows_).field("shapes", &TileGrid::shapes_);
}

} // namespace weft
