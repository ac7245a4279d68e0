#include "land_scout.hpp"

#include "land_limits.hpp"

#include <algorithm>
#include <tuple>

namespace weft::voxel::detail {

void LandScout::update(const Terrain& terrain, Explorers explorers) {
    next_circles_.clear();
    explorers.each([&](const Explorer& explorer, const Transform3& local, const WorldTransform3* global) {
        const IVec3 cell = floor_to_int(global != nullptr ? global->position : local.position);
        next_circles_.push_back({column_of(cell), std::clamp(explorer.radius, 0, Explorer::max_radius)});
    });
    if (next_circles_ != circles_) {
        circles_.swap(next_circles_);
        list_wanted();
    }

    // A short queue follows the explorers closely. With no worker a job runs at once, so one a tick is the budget.
    constexpr std::size_t jobs_per_worker = 4;
    const std::size_t most_jobs = std::max<std::size_t>(jobs_per_worker * (pool_->threads() - 1), 1);
    // What a generator throws is dropped here, and thrown again to whoever needs the column.
    std::erase_if(jobs_, [](const BackgroundJob& job) { return job.done(); });
    to_make_.clear();
    cache_->keep(terrain, wanted_, most_jobs - jobs_.size(), to_make_);
    for (const IVec2 column : to_make_) {
        jobs_.push_back(pool_->submit(
            [cache = cache_, terrain, column] { static_cast<void>(cache->chunk(terrain, {column.x, 0, column.y})); }));
    }
}

void LandScout::list_wanted() {
    struct Wish {
        IVec2 column;
        int distance_squared;
    };
    std::vector<Wish> wishes;
    for (const auto& [center, radius] : circles_) {
        for (int z = -radius; z <= radius; ++z) {
            for (int x = -radius; x <= radius; ++x) {
                const Wish wish{center + IVec2{x, z}, x * x + z * z};
                // Half a chunk more than the radius, so that a radius of 1 has the corners.
                if (wish.distance_squared <= radius * (radius + 1) && land_has_column(wish.column))
                    wishes.push_back(wish);
            }
        }
    }
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.column.x, wish.column.y, wish.distance_squared); });
    wishes.erase(std::ranges::unique(wishes, {}, &Wish::column).begin(), wishes.end());
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.distance_squared, wish.column.x, wish.column.y); });
    wanted_.clear();
    for (const Wish& wish : wishes) wanted_.push_back(wish.column);
}

} // namespace weft::voxel::detail
