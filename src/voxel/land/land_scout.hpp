#pragma once

#include "column_cache.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/scene/transform3.hpp>

namespace weft::voxel::detail {

/// Has the columns around explorers made ahead of need, nearest first. It touches only the cache, so what it
/// remembers, and how long its jobs take, decide nothing.
class LandScout {
public:
    using Explorers = Query<const Explorer, const Transform3, Maybe<const WorldTransform3>>;

    /// Both must outlive it.
    LandScout(ColumnCache& cache, JobPool& pool) : cache_(&cache), pool_(&pool) {}

    void update(const Terrain& terrain, Explorers explorers);

private:
    struct Circle {
        IVec2 center;
        int radius = 0;

        friend bool operator==(const Circle&, const Circle&) = default;
    };

    void list_wanted();

    ColumnCache* cache_;
    JobPool* pool_;
    std::vector<Circle> circles_;
    std::vector<IVec2> wanted_; ///< The columns in the circles, nearest first.
    std::vector<BackgroundJob> jobs_;
    // Scratch, kept for its memory.
    std::vector<Circle> next_circles_;
    std::vector<IVec2> to_make_;
};

} // namespace weft::voxel::detail
