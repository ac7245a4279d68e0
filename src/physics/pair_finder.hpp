#pragma once

#include "spatial_hash.hpp"
#include "team.hpp"

namespace weft::detail::physics {

enum class Interest : std::uint8_t {
    None,   ///< It is in no pair.
    Target, ///< It pairs with seekers.
    Seeker, ///< It pairs with seekers and targets.
};

struct Candidate {
    Bounds bounds;
    Layers layer = Layers::None;
    Layers mask = Layers::None;
    Interest interest = Interest::None;
};

/// `first` is the lower.
struct Pair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

/// Those of the pairs whose bounds overlap once each is grown by `reach`. They are put in `room`, which must hold all.
[[nodiscard]] std::span<Pair> sift(std::span<const Pair> pairs, std::span<const Bounds> bounds, float reach,
                                   std::span<Pair> room);

/// The broad phase. It keeps loose bounds from call to call and searches only for what has left them, so its list holds
/// more pairs than overlap, and which depends on history. No result does, since callers test the true bounds of each.
class PairFinder {
public:
    /// Bounds are loosened by this part of their shorter side.
    explicit PairFinder(float looseness) : looseness_(looseness) {}

    /// Sorted, and valid until the next call. `describe(index)` gives the `Candidate` for each index below `count`.
    template <class Describe>
    std::span<const Pair> find(std::size_t count, Team& team, const Describe& describe) {
        begin(count);
        team.each_run(count, run_length, [&](std::size_t first, std::size_t end) {
            std::vector<std::uint32_t>& moved = runs_[first / run_length].moved;
            moved.clear();
            for (std::size_t index = first; index < end; ++index) {
                const Candidate now = describe(index);
                if (still_fits(loose_[index], now)) continue;
                loosen(loose_[index], now);
                moved.push_back(static_cast<std::uint32_t>(index));
            }
        });
        return finish(team);
    }

private:
    static constexpr std::size_t run_length = 256;

    struct alignas(64) Run {
        std::vector<std::uint32_t> moved;
        std::vector<Pair> found;
    };

    /// A slot may pass to a far smaller collider, which must not keep the bounds of the last.
    [[nodiscard]] static bool still_fits(const Candidate& loose, const Candidate& now) {
        const Vec2 room = loose.bounds.high - loose.bounds.low;
        const Vec2 size = now.bounds.high - now.bounds.low;
        return loose.interest == now.interest &&
               (now.interest == Interest::None || (loose.bounds.encloses(now.bounds) && loose.layer == now.layer &&
                                                   loose.mask == now.mask && room.x + room.y <= 4 * (size.x + size.y)));
    }

    void loosen(Candidate& loose, const Candidate& now) const;
    void begin(std::size_t count);
    std::span<const Pair> finish(Team& team);
    void file_moved();
    void search_from(Run& run) const;
    void sort_found();
    void merge_found();

    float looseness_;
    std::vector<Candidate> loose_;
    std::vector<Run> runs_;
    bool shrunk_ = false;
    bool interrupted_ = false;

    // Everything is filed in `settled_`. What has moved since is passed over there, and is filed in `strayed_`.
    SpatialHash settled_;
    SpatialHash strayed_;
    std::vector<std::uint32_t> strays_;
    std::vector<std::uint8_t> marks_;
    std::vector<Proxy> proxies_;

    std::vector<Pair> pairs_;
    std::vector<Pair> found_;
    std::vector<Pair> spare_;
    std::vector<std::uint32_t> counts_;
};

} // namespace weft::detail::physics
