#pragma once

#include "live_file.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

namespace weft::detail {

/// The `Live` files of one `Assets`, and the threads that load and watch them. No thread starts until it has work.
class Loader {
public:
    explicit Loader(std::shared_ptr<const Roots> roots) : roots_(std::move(roots)) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    /// Waits only for the files that are being decoded.
    ~Loader();

    void set_options(LiveOptions options);
    [[nodiscard]] LiveOptions options() const;
    [[nodiscard]] const LoadTally& tally() const { return *tally_; }

    [[nodiscard]] std::shared_ptr<LiveFile> load(AssetId id, Decoder decoder, std::string_view remedy);
    void unload(AssetId id);
    void wait() const;
    void reload_changed() const;

private:
    struct Entry {
        Decoder::Function decoded_by = nullptr;
        std::shared_ptr<LiveFile> file;
    };

    [[nodiscard]] std::vector<std::shared_ptr<LiveFile>> files() const;
    void start_threads();
    void work();
    void watch();

    const std::shared_ptr<const Roots> roots_;
    const std::shared_ptr<LoadTally> tally_ = std::make_shared<LoadTally>();

    mutable std::mutex mutex_;
    std::condition_variable work_arrived_;
    std::condition_variable watch_changed_;
    LiveOptions options_;
    std::multimap<AssetId, Entry> entries_;
    std::deque<std::shared_ptr<LiveFile>> queue_;
    std::vector<std::thread> workers_;
    std::thread watcher_;
    std::atomic<bool> stopping_ = false;
};

} // namespace weft::detail
