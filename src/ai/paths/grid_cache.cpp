#include "grid_cache.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t most_versions = 4; ///< Besides those in use.
constexpr std::size_t most_spare_frontiers = 16;
/// A copy that differs in more rows is taken for a grid in its own right, such as one for flyers, and gets its own
/// index. Otherwise searches that alternate between the two would repair one index back and forth.
constexpr std::size_t most_rows_of_an_edit = 16;

} // namespace

GridCache::GridCache() = default;

GridCache::Lease::Lease(const PathGrid& grid) : cache_(grid.cache_.shared.get()) {
    const std::scoped_lock lock(cache_->mutex_);
    version_ = &cache_->version_for(grid);
    auto& spares = cache_->spare_frontiers_;
    if (spares.empty()) {
        spares.reserve(most_spare_frontiers); // So that the destructor cannot fail.
        frontier_ = std::make_unique<Frontier>();
    } else {
        frontier_ = std::move(spares.back());
        spares.pop_back();
    }
    ++version_->users;
}

GridCache::Lease::~Lease() {
    const std::scoped_lock lock(cache_->mutex_);
    --version_->users;
    auto& spares = cache_->spare_frontiers_;
    if (spares.size() < most_spare_frontiers) spares.push_back(std::move(frontier_));
}

GridCache::Version& GridCache::version_for(const PathGrid& grid) {
    const auto found = std::ranges::find_if(versions_, [&](const std::unique_ptr<Version>& version) {
        return version->rows.shares_with(grid.rows_) && (!grid.store_jumps || version->index.table() != nullptr);
    });
    if (found != versions_.end()) {
        std::rotate(versions_.begin(), found, found + 1);
        return *versions_.front();
    }
    std::unique_ptr<Version> derived = derive(grid);
    std::size_t idle = 1;
    std::erase_if(versions_, [&](const auto& version) { return version->users == 0 && ++idle > most_versions; });
    versions_.insert(versions_.begin(), std::move(derived));
    return *versions_.front();
}

std::unique_ptr<GridCache::Version> GridCache::derive(const PathGrid& grid) {
    const IVec2 size = grid.size();
    auto nearest = versions_.end();
    std::vector<int> changed_rows;
    std::size_t least_work = SIZE_MAX;
    for (auto version = versions_.begin(); version != versions_.end(); ++version) {
        if ((*version)->index.cells().size() != size) continue;
        std::vector<int> rows;
        for (int y = 0; y < size.y; ++y) {
            const auto row = static_cast<std::size_t>(y);
            if (!(*(*version)->rows)[row].shares_with((*grid.rows_)[row])) rows.push_back(y);
        }
        // One in use must be copied first.
        const std::size_t work = rows.size() + ((*version)->users > 0 ? most_rows_of_an_edit : 0);
        if (work >= least_work) continue;
        least_work = work;
        nearest = version;
        changed_rows = std::move(rows);
    }

    std::unique_ptr<Version> derived;
    if (nearest == versions_.end()) {
        GridIndex index(grid);
        derived = std::make_unique<Version>(Version{{}, std::move(index)});
    } else if ((*nearest)->users > 0 || (least_work > most_rows_of_an_edit && versions_.size() < most_versions)) {
        derived = std::make_unique<Version>(**nearest);
        derived->users = 0;
    } else {
        derived = std::move(*nearest);
        versions_.erase(nearest);
    }
    if (!grid.store_jumps) derived->index.store_jumps(false);
    derived->index.repair(grid, changed_rows);
    derived->index.store_jumps(grid.store_jumps);
    derived->rows = grid.rows_;
    return derived;
}

} // namespace weft::detail
