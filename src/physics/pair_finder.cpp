#include "pair_finder.hpp"

#include <numeric>

namespace weft::detail::physics {
namespace {

constexpr std::uint8_t just_moved = 1;
constexpr std::uint8_t stray = 2;
constexpr std::uint8_t seeker = 4;

constexpr std::uint64_t order_of(Pair pair) {
    return std::uint64_t{pair.first} << 32U | pair.second;
}

} // namespace

std::span<Pair> sift(std::span<const Pair> pairs, std::span<const Bounds> bounds, float reach, std::span<Pair> room) {
    std::size_t count = 0;
    for (const Pair pair : pairs) {
        room[count] = pair;
        count += bounds[pair.first].grown(reach).overlaps(bounds[pair.second].grown(reach)) ? 1U : 0U;
    }
    return room.first(count);
}

void PairFinder::loosen(Candidate& loose, const Candidate& now) const {
    const Vec2 size = now.bounds.high - now.bounds.low;
    const float slack = looseness_ * math::min(size.x, size.y);
    // What has left its bounds on one side will likely go on, so most of the slack is put ahead of it.
    const Vec2 drift = (now.bounds.low + now.bounds.high) - (loose.bounds.low + loose.bounds.high);
    const float farthest = math::max(math::abs(drift.x), math::abs(drift.y));
    const Vec2 lead = farthest > 0 && loose.interest == now.interest ? drift / farthest * (0.75F * slack) : Vec2{};
    loose = now;
    loose.bounds = now.bounds.joined(Bounds{now.bounds.low + lead, now.bounds.high + lead}.grown(slack));
}

void PairFinder::begin(std::size_t count) {
    if (std::exchange(interrupted_, true)) {
        loose_.clear();
        pairs_.clear();
        settled_ = {};
        strayed_ = {};
        marks_.clear();
        strays_.clear();
    }
    shrunk_ = count < loose_.size();
    loose_.resize(count);
    // A slot that has gone keeps its mark, which hides what `settled_` holds of it.
    for (std::size_t gone = count; shrunk_ && gone < marks_.size(); ++gone) {
        if ((marks_[gone] & stray) == 0) strays_.push_back(static_cast<std::uint32_t>(gone));
        marks_[gone] = stray;
    }
    marks_.resize(std::max(marks_.size(), count));
    runs_.resize(std::max(runs_.size(), Team::runs_in(count, run_length)));
    for (Run& run : std::span(runs_).subspan(Team::runs_in(count, run_length))) run.moved.clear();
}

std::span<const Pair> PairFinder::finish(Team& team) {
    if (shrunk_ || std::ranges::any_of(runs_, [](const Run& run) { return !run.moved.empty(); })) {
        file_moved();
        team.each(runs_.size(), [&](std::size_t index) { search_from(runs_[index]); });
        sort_found();
        merge_found();
        for (const Run& run : runs_)
            for (const std::uint32_t index : run.moved) marks_[index] &= stray | seeker;
    }
    interrupted_ = false;
    return pairs_;
}

void PairFinder::file_moved() {
    for (const Run& run : runs_) {
        for (const std::uint32_t index : run.moved) {
            if ((marks_[index] & stray) == 0) strays_.push_back(index);
            marks_[index] = just_moved | stray | (loose_[index].interest == Interest::Seeker ? seeker : 0);
        }
    }
    const auto list = [&](std::size_t index) {
        if (index >= loose_.size() || loose_[index].interest == Interest::None) return;
        const Candidate& loose = loose_[index];
        proxies_.push_back({loose.bounds, loose.layer, loose.mask, static_cast<std::uint32_t>(index)});
    };
    proxies_.clear();
    if (3 * strays_.size() > loose_.size()) {
        for (const std::uint32_t index : strays_) marks_[index] &= just_moved | seeker;
        strays_.clear();
        marks_.resize(loose_.size());
        for (std::size_t index = 0; index < loose_.size(); ++index) list(index);
        settled_.build(proxies_);
        proxies_.clear();
    }
    for (const std::uint32_t index : strays_) list(index);
    strayed_.build(proxies_);
}

void PairFinder::search_from(Run& run) const {
    run.found.clear();
    for (const std::uint32_t own : run.moved) {
        const Candidate& loose = loose_[own];
        if (loose.interest == Interest::None) continue;
        const auto add = [&](std::uint32_t other) {
            // Of two that both moved, the lower finds the pair.
            if (((marks_[own] | marks_[other]) & seeker) == 0 || ((marks_[other] & just_moved) != 0 && other <= own))
                return;
            run.found.push_back({std::min(own, other), std::max(own, other)});
        };
        const Proxy wanted{loose.bounds, loose.layer, loose.mask};
        settled_.search(wanted, [&](std::uint32_t other) {
            if ((marks_[other] & stray) == 0) add(other);
        });
        strayed_.search(wanted, add);
    }
}

void PairFinder::sort_found() {
    found_.clear();
    for (const Run& run : runs_) found_.insert(found_.end(), run.found.begin(), run.found.end());
    if (32 * found_.size() < loose_.size()) {
        std::ranges::sort(found_, {}, order_of);
        return;
    }
    spare_.resize(found_.size());
    for (const auto digit : {&Pair::second, &Pair::first}) {
        counts_.assign(loose_.size() + 1, 0);
        for (const Pair& pair : found_) ++counts_[pair.*digit + 1];
        std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
        for (const Pair& pair : found_) spare_[counts_[pair.*digit]++] = pair;
        found_.swap(spare_);
    }
}

void PairFinder::merge_found() {
    std::size_t kept = 0;
    for (const Pair pair : pairs_) {
        if (pair.second >= loose_.size()) continue;
        pairs_[kept] = pair;
        kept += ((marks_[pair.first] | marks_[pair.second]) & just_moved) == 0 ? 1U : 0U;
    }
    spare_.resize(kept + found_.size());
    std::ranges::merge(std::span(pairs_).first(kept), found_, spare_.begin(), {}, order_of, order_of);
    pairs_.swap(spare_);
}

} // namespace weft::detail::physics
