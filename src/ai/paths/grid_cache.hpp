#pragma once

#include "frontier.hpp"
#include "grid_index.hpp"

#include <mutex>

namespace weft::detail {

/// Shared by a grid and all its copies, snapshots included. It keeps an index for a few versions of the cells, and
/// serves another version by repairing the nearest. So a rewind costs no more than the edits that it undoes.
class GridCache {
    struct Version {
        PathGrid::Rows rows;
        GridIndex index;
        int users = 0; ///< Nothing changes while it has any.
    };

public:
    /// A grid's index, and memory for one search. Some copy of the grid must outlive it.
    class Lease {
    public:
        explicit Lease(const PathGrid& grid);
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        [[nodiscard]] const GridIndex& index() const { return version_->index; }
        [[nodiscard]] Frontier& frontier() { return *frontier_; }

    private:
        GridCache* cache_;
        Version* version_ = nullptr;
        std::unique_ptr<Frontier> frontier_;
    };

    GridCache();

private:
    [[nodiscard]] Version& version_for(const PathGrid& grid);
    [[nodiscard]] std::unique_ptr<Version> derive(const PathGrid& grid);

    std::mutex mutex_;
    std::vector<std::unique_ptr<Version>> versions_; ///< The latest used is first.
    std::vector<std::unique_ptr<Frontier>> spare_frontiers_;
};

} // namespace weft::detail
