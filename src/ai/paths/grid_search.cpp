#include "searcher.hpp"

#include <weft/ai/grid_search.hpp>

namespace weft {

/// Shared by the copies of a `PathSearch`, and as far along as the furthest of them. A search that has not ended after
/// more nodes had not ended after fewer, so a copy that is behind needs nothing undone.
struct detail::SearchProgress {
    PathGrid grid;
    IVec2 start;
    IVec2 goal;
    PathOptions options;

    std::mutex mutex;
    std::optional<Searcher> searcher; ///< Until it ends.
    GridPath path{.status = PathStatus::Searching};
};

std::vector<IVec2> GridPath::cells() const {
    std::vector<IVec2> all;
    for (const IVec2 turn : turns) {
        // Only a damaged value has a turn beyond the largest grid.
        if (std::min(turn.x, turn.y) < 0 || std::max(turn.x, turn.y) >= PathGrid::max_side) return {};
        if (all.empty()) all.push_back(turn);
        while (all.back() != turn) {
            const IVec2 way = turn - all.back();
            all.push_back(all.back() + IVec2{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)});
        }
    }
    return all;
}

GridPath find_path(const PathGrid& grid, IVec2 start, IVec2 goal, PathOptions options) {
    return detail::Searcher(grid, start, goal, options).run(UINT64_MAX);
}

PathSearch::PathSearch(PathGrid grid, IVec2 start, IVec2 goal, PathOptions options)
    : grid_(std::move(grid)), start_(start), goal_(goal), options_(options) {}

GridPath PathSearch::advance(std::uint64_t nodes) {
    // A load or the inspector may have changed the fields since the last call.
    if (progress_ == nullptr || !progress_->grid.shares_cells_with(grid_) || progress_->start != start_ ||
        progress_->goal != goal_ || progress_->options != options_) {
        auto fresh = std::make_shared<detail::SearchProgress>();
        fresh->grid = grid_;
        fresh->start = start_;
        fresh->goal = goal_;
        fresh->options = options_;
        fresh->searcher.emplace(fresh->grid, start_, goal_, options_);
        progress_ = std::move(fresh);
    }

    nodes_ += std::min(nodes, UINT64_MAX - nodes_);
    const std::scoped_lock lock(progress_->mutex);
    GridPath& path = progress_->path;
    if (path.status == PathStatus::Searching) path = progress_->searcher->run(nodes_);
    if (path.status != PathStatus::Searching) progress_->searcher.reset();
    if (path.status == PathStatus::Searching || path.nodes > nodes_)
        return {.status = PathStatus::Searching, .nodes = nodes_};
    nodes_ = path.nodes;
    return path;
}

void PathSearch::describe(Describe<PathSearch>& type) {
    type.field("start", &PathSearch::start_).field("goal", &PathSearch::goal_).field("options", &PathSearch::options_);
    type.field("nodes", &PathSearch::nodes_).field("grid", &PathSearch::grid_);
}

} // namespace weft
