#include "command_buffer.hpp"
#include "query_cache.hpp"

#include <weft/core/detail/per_thread.hpp>
#include <weft/core/job_pool.hpp>

namespace weft::detail {
namespace {

// The split follows from the number of rows alone, never from the number of threads.
constexpr std::size_t wanted_jobs = 64;
constexpr std::size_t min_job_rows = 16;

/// While it lives, the actor's commands and event writers refuse to be used.
class SplitScope {
public:
    explicit SplitScope(Actor* actor) : marked_(actor != nullptr && !actor->splitting ? actor : nullptr) {
        if (marked_ != nullptr) marked_->splitting = true;
    }
    SplitScope(const SplitScope&) = delete;
    SplitScope& operator=(const SplitScope&) = delete;
    ~SplitScope() {
        if (marked_ != nullptr) marked_->splitting = false;
    }

private:
    Actor* marked_;
};

/// Every run of a loop, laid end to end.
struct AllRuns {
    std::vector<RunWord> words;
    std::vector<std::size_t> starts;

    void gather(QueryCache& query, Version since) {
        words.clear();
        starts.assign(1, 0);
        Cursor* cursor = open_cursor(query, since);
        const Finally close([&] { close_cursor(cursor); });
        for (Runs runs = gather_runs(*cursor); runs.next != runs.end; runs = gather_runs(*cursor)) {
            words.insert(words.end(), runs.next, runs.end);
            for (const RunWord* run = runs.next; run != runs.end; run += query.run_words)
                starts.push_back(starts.back() + *run->count);
        }
    }
};

} // namespace

void split_rows(QueryState& state, Version since, Actor& actor, CommandQueue* queue, RowJob job) {
    CommandBuffer* const commands = queue != nullptr ? &buffer_of(*queue) : nullptr;
    QueryCache& query = cache_of(state);
    if (commands != nullptr) commands->require_usable();
    // Kept for its capacity, and taken out while in use, since this thread may start another split meanwhile.
    auto& spare = per_thread<AllRuns>();
    AllRuns all = std::move(spare);
    all.gather(query, since);
    const std::size_t rows = all.starts.back();
    const std::size_t job_rows = std::max(min_job_rows, (rows + wanted_jobs - 1) / wanted_jobs);
    const std::size_t jobs = (rows + job_rows - 1) / job_rows;
    if (commands != nullptr) commands->make_parts(jobs);

    const auto run_job = [&](std::size_t index) {
        const std::size_t end = std::min(rows, (index + 1) * job_rows);
        std::size_t row = index * job_rows;
        auto run = static_cast<std::size_t>(std::ranges::upper_bound(all.starts, row) - all.starts.begin()) - 1;
        for (; row < end; row = all.starts[++run]) {
            job(&all.words[run * query.run_words], row - all.starts[run],
                std::min(end, all.starts[run + 1]) - all.starts[run],
                commands != nullptr ? commands->parts[index].get() : nullptr);
        }
    };
    try {
        // In a frozen world only this actor's commands are in reach, and other systems may be running.
        WorldData& world = query.data();
        const SplitScope own(&actor);
        const SplitScope user(world.frozen ? nullptr : &world.user);
        const SplitScope system(world.frozen ? nullptr : world.running);
        const FreezeScope freeze(world);
        if (JobPool* pool = world.jobs)
            pool->parallel_for(jobs, run_job);
        else
            for (std::size_t index = 0; index < jobs; ++index) run_job(index);
    } catch (...) {
        if (commands != nullptr) commands->discard_parts();
        throw;
    }
    if (commands != nullptr) commands->merge_parts();
    spare = std::move(all);
}

} // namespace weft::detail
