#include "area.hpp"

#include "prefetch.hpp"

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

std::span<const RecordId> Area::follow() {
    touched_.clear();
    entered_.clear();
    const Catalogue& catalogue = *catalogue_;
    for (std::vector<bool>* flags : {&held_, &nearby_, &tied_}) flags->resize(catalogue.size());
    move_viewers();
    for (const RecordId id : doubtful_) prefetch(&catalogue[id]);
    if (!std::exchange(begun_, true)) {
        doubtful_.resize(catalogue.size());
        for (RecordId id = 0; id < catalogue.size(); ++id) doubtful_[id] = id;
    }
    for (const auto& [id, regrouped] : catalogue.changes()) {
        if (held_[id]) touched_.push_back(id);
        if (regrouped) doubtful_.push_back(id);
    }
    while (!doubtful_.empty()) {
        const RecordId id = doubtful_.back();
        doubtful_.pop_back();
        reconsider(id);
    }
    // They are about to be sent whole, and have not been read for long.
    catalogue.records().expect_encodings(entered_);
    return touched_;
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
    std::vector<IVec2> swept;
    for (const IVec2 viewer : around) {
        if (cells_to_nearest(except, viewer) == 0) continue;
        swept.clear();
        for (int y = viewer.y - cells; y <= viewer.y + cells; ++y)
            for (int x = viewer.x - cells; x <= viewer.x + cells; ++x)
                if (cells_to_nearest(except, {x, y}) > cells) swept.push_back({x, y});
        catalogue_->append_residents(swept, doubtful_);
    }
}

void Area::reconsider(RecordId id) {
    const Record& record = (*catalogue_)[id];
    const Record::Standing& standing = record.standing;
    const int distance = standing.audience == Audience::Nearby ? distance_to(*standing.cell) : outer_cells + 1;
    nearby_[id] = distance <= (nearby_[id] ? outer_cells : inner_cells);
    const bool due = nearby_[id] || standing.owner == player_ || standing.audience == Audience::Everyone;
    const bool held = record.for_all != nullptr && (due || (tied_[id] && ties_[id].children > 0));
    if (const RecordId parent = held ? standing.parent : no_record; parent != no_record || tied_[id]) tie(id, parent);
    if (held == held_[id]) return;
    held_[id] = held;
    if (held) entered_.push_back(id);
    touched_.push_back(id);
}

void Area::tie(RecordId child, RecordId parent) {
    Ties& ties = ties_[child];
    if (const RecordId before = std::exchange(ties.parent, parent); before != parent) {
        if (before != no_record && --ties_[before].children == 0) doubtful_.push_back(before);
        if (parent != no_record && ties_[parent].children++ == 0) doubtful_.push_back(parent);
        if (parent != no_record) tied_[parent] = true;
    }
    tied_[child] = parent != no_record || ties.children > 0;
    if (!tied_[child]) ties_.erase(child);
}

} // namespace weft::net::detail::replica
