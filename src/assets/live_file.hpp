#pragma once

#include "file_stamp.hpp"
#include "roots.hpp"

#include <weft/assets/live.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace weft::detail {

/// How the loads of one `Assets` are going.
class LoadTally {
public:
    void begin_load();
    void end_load();
    void note_change() { ++revision_; }

    [[nodiscard]] LoadProgress progress() const;
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    mutable std::mutex mutex_;
    LoadProgress progress_;
    std::atomic<std::uint64_t> revision_ = 0;
};

/// One file and its last good version. It owns no thread: whichever calls does the work, so a handle can outlive
/// its `Assets`.
class LiveFile {
public:
    LiveFile(AssetId id, Decoder decoder, std::string_view remedy, std::shared_ptr<const Roots> roots,
             std::shared_ptr<LoadTally> tally);

    /// Does the first load, or waits for the thread that is doing it.
    void finish();
    /// Loads again if the file has changed.
    void reload();
    /// The same, but only once two calls in a row have seen the same file, since editors save in several steps.
    void reload_when_settled();
    void mark_unloaded();
    /// For its decoder alone: reads another file, and follows it until the next decoding.
    [[nodiscard]] Result<std::vector<std::byte>> follow(const std::filesystem::path& path);

    [[nodiscard]] AssetId id() const { return id_; }
    [[nodiscard]] LoadState state() const { return state_; }
    [[nodiscard]] std::uint32_t version() const { return version_; }
    [[nodiscard]] bool unloaded() const { return unloaded_; }
    [[nodiscard]] Decoder::Value value() const;
    [[nodiscard]] std::string error() const;

private:
    struct Companion {
        FileStamp stamp;
        std::optional<Hash> hash; ///< None, if it could not be read.
    };

    /// At the file, and then at each companion.
    [[nodiscard]] std::vector<FileStamp> look() const;
    [[nodiscard]] FileStamp own_stamp() const;
    [[nodiscard]] FileStamp noted(FileStamp stamp);
    [[nodiscard]] bool companions_changed() const;
    void load();
    void decode_if_changed();
    void succeed(Decoder::Value value);
    void fail(std::string_view message);

    const AssetId id_;
    const Decoder decoder_;
    const std::string remedy_;
    const std::shared_ptr<const Roots> roots_;
    const std::shared_ptr<LoadTally> tally_;

    std::mutex work_; ///< Held for a whole load, and guards the next five.
    std::vector<FileStamp> loaded_;
    std::vector<FileStamp> last_seen_;
    bool stamp_in_doubt_ = false;
    std::optional<Hash> decoded_; ///< Of the bytes last decoded, well or not.
    std::map<std::filesystem::path, Companion> companions_;

    mutable std::mutex result_; ///< Never held for long, and guards the next two.
    Decoder::Value value_;
    std::string error_;

    std::atomic<LoadState> state_ = LoadState::Loading;
    std::atomic<std::uint32_t> version_ = 0;
    std::atomic<bool> unloaded_ = false;
    std::atomic<bool> counted_ = false; ///< The tally knows that the first load is over.
};

} // namespace weft::detail
