#include "loader.hpp"

#include <weft/core/job_pool.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

// Files are polled, since notices of change do not arrive from network drives or a container's shared folders, and do
// not follow a link or a folder that is replaced.
constexpr std::chrono::microseconds shortest_pause(100'000);
// Holds the watcher to about a hundredth of a core, however many files there are.
constexpr std::chrono::microseconds pause_per_file(500);

std::size_t most_workers() {
    static const std::size_t count = std::clamp(usable_cores(), 2U, 5U) - 1;
    return count;
}

} // namespace

Loader::~Loader() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    work_arrived_.notify_all();
    watch_changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
    if (watcher_.joinable()) watcher_.join();
}

void Loader::set_options(LiveOptions options) {
    const std::scoped_lock lock(mutex_);
    options_ = options;
    start_threads();
    watch_changed_.notify_all();
}

LiveOptions Loader::options() const {
    const std::scoped_lock lock(mutex_);
    return options_;
}

std::shared_ptr<LiveFile> Loader::load(AssetId id, Decoder decoder, std::string_view remedy) {
    std::unique_lock lock(mutex_);
    const auto [first, last] = entries_.equal_range(id);
    const auto known =
        std::find_if(first, last, [&](const auto& entry) { return entry.second.decoded_by == decoder.function; });
    std::shared_ptr<LiveFile> file = known != last ? known->second.file : nullptr;
    if (!file) {
        file = std::make_shared<LiveFile>(id, decoder, remedy, roots_, tally_);
        entries_.emplace(id, Entry{decoder.function, file});
        if (options_.background) queue_.push_back(file);
        start_threads();
        work_arrived_.notify_one();
    }
    const bool blocking = !options_.background;
    lock.unlock();
    if (blocking) file->finish();
    return file;
}

void Loader::unload(AssetId id) {
    const std::scoped_lock lock(mutex_);
    const auto [first, last] = entries_.equal_range(id);
    std::for_each(first, last, [](const auto& entry) { entry.second.file->mark_unloaded(); });
    entries_.erase(first, last);
}

void Loader::wait() const {
    // A file that was unloaded while it loaded is no longer listed, but still counts.
    while (!tally_->progress().finished()) {
        for (const auto& file : files()) file->finish();
        std::this_thread::yield();
    }
}

void Loader::reload_changed() const {
    for (const auto& file : files()) file->reload();
}

std::vector<std::shared_ptr<LiveFile>> Loader::files() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::shared_ptr<LiveFile>> all;
    all.reserve(entries_.size());
    for (const auto& [id, entry] : entries_) all.push_back(entry.file);
    return all;
}

void Loader::start_threads() {
    if (workers_.size() < std::min(queue_.size(), most_workers())) workers_.emplace_back([this] { work(); });
    if (options_.watch && !entries_.empty() && !watcher_.joinable()) watcher_ = std::thread([this] { watch(); });
}

void Loader::work() {
    for (;;) {
        std::unique_lock lock(mutex_);
        work_arrived_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
        if (stopping_) return;
        const std::shared_ptr<LiveFile> file = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        file->finish();
    }
}

void Loader::watch() {
    for (;;) {
        std::unique_lock lock(mutex_);
        const auto pause = std::max(shortest_pause, pause_per_file * std::ssize(entries_));
        watch_changed_.wait_for(lock, pause, [&] { return stopping_.load(); });
        watch_changed_.wait(lock, [&] { return stopping_ || options_.watch; });
        if (stopping_) return;
        lock.unlock();
        for (const auto& file : files())
            if (!stopping_) file->reload_when_settled();
    }
}

} // namespace weft::detail
