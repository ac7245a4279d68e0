#include "area.hpp"

#include <limits>

namespace weft::net::detail::replica {
namespace {

int cells_to_nearest(std::span<const IVec2> viewers, IVec2 cell) {
    int nearest = std::numeric_limits<int>::max();
    for (const IVec2 viewer : viewers)
        nearest = std::min(nearest, std::max(std::abs(cell.x - viewer.x), std::abs(cell.y - viewer.y)));
    return nearest;
}

} // namespace

int Area::distance_to(IVec2 cell) const {
    return cells_to_nearest(viewers_, cell);
}

void Area::follow(FunctionRef<void(RecordId)> touched) {
    const Catalogue& catalogue = *catalogue_;
    held_.resize(catalogue.size());
    move_viewers();
    if (!std::exchange(begun_, true)) {
        doubtful_.resize(catalogue.size());
        for (RecordId id = 0; id < catalogue.size(); ++id) doubtful_[id] = id;
    }
    for (const auto& [id, regrouped] : catalogue.changes()) {
        if (regrouped) doubtful_.push_back(id);
        if (held_[id]) touched(id);
    }
    while (!doubtful_.empty()) {
        const RecordId id = doubtful_.back();
        doubtful_.pop_back();
        reconsider(id, touched);
    }
}

void Area::move_viewers() {
    std::vector<IVec2> before;
    for (const RecordId id : catalogue_->owned_by(player_)) {
        const std::optional<IVec2>& cell = (*catalogue_)[id].standing.cell;
        if (cell && std::ranges::find(before, *cell) == before.end()) before.push_back(*cell);
    }
    // One whose hero has died goes on watching the place.
    if (before.empty()) return;
    before.swap(viewers_);
    sweep(viewers_, before, inner_cells);
    sweep(before, viewers_, outer_cells);
}

/// Doubts what lies within so many cells of the first, and not of the second.
void Area::sweep(std::span<const IVec2> around, std::span<const IVec2> except, int cells) {
    for (const IVec2 viewer : around) {
        if (cells_to_nearest(except, viewer) == 0) continue;
        for (int y = viewer.y - cells; y <= viewer.y + cells; ++y) {
            for (int x = viewer.x - cells; x <= viewer.x + cells; ++x) {
                if (cells_to_nearest(except, {x, y}) <= cells) continue;
                const std::span<const RecordId> ids = catalogue_->in_cell({x, y});
                doubtful_.insert(doubtful_.end(), ids.begin(), ids.end());
            }
        }
    }
}

void Area::reconsider(RecordId id, FunctionRef<void(RecordId)> touched) {
    const Record& record = (*catalogue_)[id];
    const Record::Standing& standing = record.standing;
    const int distance = standing.audience == Audience::Nearby ? distance_to(*standing.cell) : outer_cells + 1;
    const bool due = standing.owner == player_ || standing.audience == Audience::Everyone || distance <= inner_cells;
    if (!due && !claims_.contains(id)) return;

    Claim& claim = claims_[id];
    const bool nearby = distance <= (claim.nearby == standing.entity ? outer_cells : inner_cells);
    claim.nearby = nearby ? standing.entity : Entity{};
    const bool held = record.for_all != nullptr && (due || nearby || claim.children > 0);
    const RecordId parent = held ? standing.parent : no_record;
    if (const RecordId before = std::exchange(claim.parent, parent); before != parent) {
        if (before != no_record && --claims_[before].children == 0) doubtful_.push_back(before);
        if (parent != no_record && claims_[parent].children++ == 0) doubtful_.push_back(parent);
    }
    if (held != held_[id]) touched(id);
    held_[id] = held;
    if (!held && claim.children == 0) claims_.erase(id);
}

} // namespace weft::net::detail::replica
