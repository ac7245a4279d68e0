#pragma once

#include "level_record.hpp"

#include <weft/assets/live.hpp>
#include <weft/sim/messages.hpp>

namespace weft::detail::tilemap {

class Sources;

/// The message of a reload. It carries the whole file, so that no tick depends on what is on disk by then.
struct LevelsChanged {
    static constexpr const char* type_name = "weft::LevelsChanged";

    AssetId file;
    LevelsVersion version;
};

/// A resource from the first reload on, which takes the place of what the library holds.
struct ReloadedLevels {
    static constexpr const char* type_name = "weft::ReloadedLevels";

    std::map<AssetId, LevelsVersion> files;
};

/// Each file as it was when first asked for, which never changes, and as it is now.
class LevelLibrary {
public:
    LevelLibrary(const Assets& assets, const Prefabs& prefabs) : assets_(assets), folders_(assets, prefabs) {}

    [[nodiscard]] Result<LevelsVersion> get(AssetId file, const ReloadedLevels* reloaded);
    void add(AssetId name, LevelFile levels);
    [[nodiscard]] PrefabFolders& folders() { return folders_; }

    /// Sends a `LevelsChanged` for each file that differs from a version of it that the world has.
    void send_changes(const World& world, Messages& messages);

private:
    /// One of the files that a level was read from.
    struct Source {
        AssetId file;
        bool is_image = false; ///< Only its size is part of the level.
        Hash as_read = 0;      ///< 0 if it was missing.
        Live<Hash> on_disk;
        std::uint32_t seen = 0; ///< The version of `on_disk` that has been noticed.
    };

    struct Entry {
        std::optional<Result<LevelsVersion>> first; ///< None for a file that only a loaded save has named.
        std::optional<LevelsVersion> latest;        ///< The last good one on disk.
        std::vector<Source> sources;
        std::vector<std::string> logged;
        std::pair<Hash, Hash> last_compared; ///< The world's versions, and the disk's.
    };

    /// Notes the sources, and logs the warnings that are new.
    [[nodiscard]] static Result<LevelsVersion> read(AssetId file, Sources sources, Entry& entry);
    [[nodiscard]] bool notice_changes(Entry& entry) const;
    void read_again(AssetId file, Entry& entry) const;

    Assets assets_;
    PrefabFolders folders_;
    std::mutex mutex_;
    std::map<AssetId, Entry> entries_;
};

} // namespace weft::detail::tilemap
