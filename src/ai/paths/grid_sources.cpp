// Filling a PathGrid from text and from tiles.

#include <weft/ai/path_grid.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/tile_grid.hpp>

#include <algorithm>
#include <charconv>

namespace weft {
namespace {

void require_plain_layout(const TileGrid& tiles) {
    if (tiles.layout.kind != TileLayout::Kind::Orthogonal || tiles.layout.skew != Vec2{})
        throw Error("a PathGrid needs tiles in plain rows and columns; search other layouts with find_graph_path");
}

} // namespace

std::string PathGrid::Row::to_text() const {
    std::string text;
    text.reserve(costs.size());
    for (const int cost : costs) {
        if (cost < 10)
            text += "#.23456789"[cost];
        else
            text += concat('(', cost, ')');
    }
    return text;
}

PathGrid::Row PathGrid::Row::from_text(std::string_view text) {
    Row row;
    row.costs.reserve(std::min<std::size_t>(text.size(), max_side));
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (row.costs.size() == max_side) throw Error(concat("a row has room for only ", max_side, " cells"));
        const bool bracketed = text[at] == '(' && text.find(')', at) != std::string_view::npos;
        const std::size_t end = bracketed ? text.find(')', at) : at + 1;
        const char* const digits_end = text.data() + end;
        int cost = text[at] == '.' ? 1 : -1;
        if (text[at] == '#')
            cost = blocked;
        else if (text[at] != '.' && std::from_chars(&text[bracketed ? at + 1 : at], digits_end, cost).ptr != digits_end)
            cost = -1;
        if (cost < blocked || cost > max_cost) {
            throw Error(concat("cell ", row.costs.size(), " of the row, at \"", text.substr(at, 8),
                               "\", is not a cost; write # for a wall, . for 1, a digit, or (10) to (255)"));
        }
        row.costs.push_back(static_cast<std::uint8_t>(cost));
        if (bracketed) at = end;
    }
    return row;
}

PathGrid PathGrid::from_rows(const std::vector<std::string>& rows, Vec2 size_of_cell) {
    if (rows.size() > max_side) throw Error(concat("a PathGrid has room for only ", max_side, " rows"));
    PathGrid grid({}, size_of_cell);
    std::vector<Shared<Row>>& read = grid.rows_.write();
    read.reserve(rows.size());
    for (const std::string& text : rows) {
        try {
            read.emplace_back(Row::from_text(text));
        } catch (const Error& error) {
            throw Error(concat("row ", read.size(), " of a PathGrid: ", error.what()));
        }
        if (read.back()->costs.size() != read.front()->costs.size()) {
            throw Error(concat("row ", read.size() - 1, " of a PathGrid has ", read.back()->costs.size(),
                               " cells, but row 0 has ", read.front()->costs.size()));
        }
    }
    return grid;
}

PathGrid PathGrid::from_tiles(const TileGrid& tiles, Vec2 position) {
    return from_tiles(tiles, position, [&](Tile tile) {
        const TileShape* shape = tile ? tiles.shape(tile.id) : nullptr;
        return shape != nullptr && !shape->one_way ? blocked : 1;
    });
}

PathGrid PathGrid::from_tiles(const TileGrid& tiles, Vec2 position, FunctionRef<int(Tile)> cost_of) {
    require_plain_layout(tiles);
    CellRange range;
    tiles.each(tiles.first_cell(), tiles.last_cell(), [&](IVec2 cell, Tile) {
        range.first = {std::min(range.first.x, cell.x), std::min(range.first.y, cell.y)};
        range.last = {std::max(range.last.x, cell.x), std::max(range.last.y, cell.y)};
    });
    const IVec2 size = range.last - range.first + IVec2{1, 1};
    PathGrid grid(size, tiles.cell_size, position + to_vec2(range.first) * tiles.cell_size);
    grid.fill({}, size - IVec2{1, 1}, cost_of(Tile{}));
    tiles.each(range.first, range.last,
               [&](IVec2 cell, Tile tile) { grid.set_cost(cell - range.first, cost_of(tile)); });
    return grid;
}

void PathGrid::overlay(const TileGrid& tiles, Vec2 position, FunctionRef<int(Tile)> cost_of) {
    require_plain_layout(tiles);
    const IVec2 extent = size();
    for (int y = 0; y < extent.y; ++y) {
        for (int x = 0; x < extent.x; ++x) {
            const Tile tile = tiles.get(tiles.cell_at(center_of({x, y}) - position));
            if (tile) set_cost({x, y}, cost_of(tile));
        }
    }
}

} // namespace weft
