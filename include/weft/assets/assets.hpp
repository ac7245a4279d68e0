#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace weft {
namespace detail {
class LiveHandle;
}

/// The contents of a file. They never change, and last as long as the `Assets` that read them or any copy of it.
struct Asset {
    std::span<const std::byte> bytes;
    Hash hash = 0;
};

/// Which file was read, and a hash of what it held.
struct AssetRecord {
    std::string path;
    Hash hash = 0;

    friend bool operator==(const AssetRecord&, const AssetRecord&) = default;
};

/// How `Live` files load. An app with a window turns both on.
struct LiveOptions {
    bool background = false; ///< On other threads. Otherwise a file has loaded by the time that it is asked for.
    bool watch = false;      ///< Again whenever they change on disk.
};

/// Counts the `Live` files asked for since none was last loading. One that fails is done too.
struct LoadProgress {
    std::size_t done = 0;
    std::size_t total = 0;

    [[nodiscard]] bool finished() const { return done == total; }
    [[nodiscard]] float fraction() const {
        return finished() ? 1 : static_cast<float>(done) / static_cast<float>(total);
    }
};

/// Finds files under a list of root folders, and reads each once. Copies share their roots and their cache.
/// Safe on any thread.
class Assets {
public:
    /// Searches `assets/<program name>` and `assets` beside the executable, then the working folder.
    Assets();
    /// Searches only `roots`, in order.
    explicit Assets(const std::vector<std::filesystem::path>& roots);

    /// Searches `root` before all the others. Files already read stay as they are.
    void add_root(const std::filesystem::path& root);
    [[nodiscard]] std::vector<std::filesystem::path> roots() const;

    /// Where the file is. The error names the roots that were searched, and any file whose path differs only in
    /// letter case or slashes.
    [[nodiscard]] Result<std::filesystem::path> find(AssetId id) const;

    /// Blocks the first time, and answers from memory after that. A failure is not remembered.
    [[nodiscard]] Result<Asset> read(AssetId id) const;

    /// Everything that `read` has returned, ordered by path.
    [[nodiscard]] std::vector<AssetRecord> records() const;

    // The rest is about `Live` files, and so is for the view alone. None of it changes what `read` returns.

    void set_live_options(LiveOptions options);
    [[nodiscard]] LiveOptions live_options() const;

    [[nodiscard]] LoadProgress progress() const;
    /// Returns when no file is loading.
    void wait() const;
    /// Loads again each file that has changed, before it returns, whether or not files are watched.
    void reload_changed() const;
    /// Rises whenever a file has loaded, failed or been unloaded, so that a cache need ask its files only then. One
    /// atomic read.
    [[nodiscard]] std::uint64_t revision() const;
    /// Drops the file from the cache and stops watching it. Its memory goes with its last handle.
    void unload(AssetId id) const;

private:
    friend class detail::LiveHandle;
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace weft
