#include <weft/sim/detail/profile.hpp>

#include <algorithm>
#include <map>

namespace weft::detail {
namespace {

template <class Span>
double seconds_of(const Span& span) {
    return std::chrono::duration<double>(span.end - span.start).count();
}

} // namespace

double ProfiledFrame::seconds_in(FramePart kind) const {
    double seconds = 0;
    for (const Part& part : parts) seconds += part.kind == kind ? seconds_of(part) : 0;
    return seconds;
}

std::vector<SystemSpan>& Profile::begin_frame(std::uint64_t number) {
    open_.number = number;
    open_.thread = std::this_thread::get_id();
    open_.systems.clear();
    open_.parts.assign(1, {FramePart::Controls, std::chrono::steady_clock::now()});
    return open_.systems;
}

void Profile::enter(FramePart part) {
    if (open_.parts.empty()) return;
    const ProfiledFrame::Moment now = std::chrono::steady_clock::now();
    open_.parts.back().end = now;
    open_.parts.push_back({part, now});
}

void Profile::end_frame(const PictureCounts& picture) {
    if (open_.parts.empty()) return;
    open_.parts.back().end = std::chrono::steady_clock::now();
    open_.picture = picture;
    if (!frozen_) frames_.push_back(std::exchange(open_, {}));
    if (frames_.size() > max_frames) {
        // For its memory.
        open_ = std::move(frames_.front());
        frames_.pop_front();
    }
    open_.parts.clear();
}

std::vector<SystemCost> Profile::costs(std::size_t first, std::size_t count) const {
    struct Tally {
        SystemCost cost;
        double latest_run = 0;
    };
    std::map<std::pair<Phase, std::string_view>, Tally> tallies;
    for (std::size_t index = first; index < frames_.size() && index - first < count; ++index) {
        for (const SystemSpan& span : frames_[index].systems) {
            Tally& tally = tallies.try_emplace({span.phase, span.name}, Tally{{span.name, span.phase}}).first->second;
            tally.latest_run = seconds_of(span) + (span.only_commands ? tally.latest_run : 0);
            tally.cost.runs += span.only_commands ? 0 : 1;
            tally.cost.seconds += seconds_of(span);
            tally.cost.worst = std::max(tally.cost.worst, tally.latest_run);
        }
    }
    std::vector<SystemCost> costs;
    costs.reserve(tallies.size());
    for (const auto& [key, tally] : tallies) costs.push_back(tally.cost);
    return costs;
}

} // namespace weft::detail
