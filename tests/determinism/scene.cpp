#include "scene.hpp"

#include <algorithm>
#include <array>
#include <atomic>

namespace determinism {
namespace {

std::vector<Scene>& registered() {
    static std::vector<Scene> all;
    return all;
}

struct Tally {
    std::atomic<int> under_way;
    std::atomic<std::uint64_t> overlaps;
};

Tally& tally_of(Work work) {
    static std::array<Tally, 2> tallies;
    return tallies[static_cast<std::size_t>(work)];
}

} // namespace

Registration::Registration(const Scene& scene) {
    registered().insert(std::ranges::upper_bound(registered(), scene.name, {}, &Scene::name), scene);
}

std::span<const Scene> scenes() {
    return registered();
}

Busy::Busy(Work work) : work_(work) {
    Tally& tally = tally_of(work);
    if (tally.under_way.fetch_add(1, std::memory_order_relaxed) > 0)
        tally.overlaps.fetch_add(1, std::memory_order_relaxed);
}

Busy::~Busy() {
    tally_of(work_).under_way.fetch_sub(1, std::memory_order_relaxed);
}

std::uint64_t Busy::take_overlaps(Work work) {
    return tally_of(work).overlaps.exchange(0, std::memory_order_relaxed);
}

} // namespace determinism
