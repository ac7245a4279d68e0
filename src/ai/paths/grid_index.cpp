#include "grid_index.hpp"

#include <map>

namespace weft::detail {
namespace {

FlatCells flatten(const PathGrid& grid) {
    FlatCells cells(grid.size());
    for (int y = 0; y < cells.size().y; ++y) std::ranges::copy(grid.row(y), cells.at(Spot::of({0, y})));
    return cells;
}

} // namespace

GridIndex::GridIndex(const PathGrid& grid) : cells_(flatten(grid)), regions_(cells_), bits_(cells_) {
    each_spot(cells_.inside(), [&](Spot spot) { ++cells_costing_[*cells_.at(spot)]; });
    sum_up_costs();
}

void GridIndex::repair(const PathGrid& grid, std::span<const int> rows) {
    const Regions::Blocks layout(cells_.size());
    std::map<std::size_t, SpotBox> walls_changed; // By block.
    for (const int y : rows) {
        const std::span<const std::uint8_t> row = grid.row(y);
        std::uint8_t* const kept = cells_.at(Spot::of({0, y}));
        for (std::size_t x = 0; x < static_cast<std::size_t>(cells_.size().x); ++x) {
            const std::uint8_t cost = x < row.size() ? row[x] : 0;
            if (cost == kept[x]) continue;
            const Spot spot = Spot::of({static_cast<int>(x), y});
            if (cost == 0 || kept[x] == 0) walls_changed[layout.block_of(spot)].take_in(spot);
            --cells_costing_[kept[x]];
            ++cells_costing_[cost];
            kept[x] = cost;
        }
    }
    sum_up_costs();
    if (walls_changed.empty()) return;

    std::vector<SpotBox> changes;
    changes.reserve(walls_changed.size());
    for (const auto& [block, change] : walls_changed) changes.push_back(change);
    regions_.repair(cells_, changes);
    for (const SpotBox change : changes) bits_.repair(cells_, change);
    if (!table_) return;
    // A repair compares every change with every block, so past this many it is quicker to start again.
    constexpr std::size_t most_repaired = 256;
    if (changes.size() > most_repaired)
        table_.emplace(cells_, bits_);
    else
        table_->repair(cells_, bits_, changes);
}

void GridIndex::store_jumps(bool wanted) {
    if (!wanted) table_.reset();
    if (wanted && !table_) table_.emplace(cells_, bits_);
}

void GridIndex::sum_up_costs() {
    int kinds = 0;
    cheapest_ = 1;
    for (std::size_t cost = PathGrid::max_cost; cost >= 1; --cost) {
        if (cells_costing_[cost] == 0) continue;
        cheapest_ = cost;
        ++kinds;
    }
    uniform_ = kinds <= 1;
}

} // namespace weft::detail
