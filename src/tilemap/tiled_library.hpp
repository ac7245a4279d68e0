#pragma once

// The tilesets that a map and its templates use, and the ids that each of those files knows them by.

#include "tiled_tileset.hpp"

#include <weft/core/function_ref.hpp>

#include <deque>

namespace weft::detail::tilemap::tiled {

/// Reads each tileset once.
class Library {
public:
    explicit Library(Sources& sources) : sources_(sources) {}

    [[nodiscard]] Sources& sources() const { return sources_; }

    /// Embedded in `entry`, or in the file that it names. It lasts as long as this does.
    [[nodiscard]] const TilesetFile& tileset(const Node& entry);

    /// Reads the "tileset" or "template" that `path` names. Whatever goes wrong in it is told as `path`'s fault too.
    void open(std::string_view kind, const Node& path, FunctionRef<void(const Node& root)> read);

    /// Counts a copy of what was written once, so that a small file cannot ask for endless memory.
    void charge(const Node& user, std::size_t bytes);
    void charge(const Node& user, const TileEntry& entry);

private:
    Sources& sources_;
    std::deque<TilesetFile> tilesets_;
    std::map<AssetId, const TilesetFile*> by_file_;
    std::size_t charged_ = 0;
};

/// A tile of a tileset.
struct TileRef {
    const TilesetFile* tileset = nullptr;
    int id = 0;
};

/// One file's tilesets. An id belongs to the last that starts at or before it.
class Palette {
public:
    struct Range {
        const TilesetFile* tileset;
        std::uint32_t first;
        std::uint32_t end; ///< After its last id, or where the next tileset starts if that is sooner.

        [[nodiscard]] bool holds(int id) const { return static_cast<std::uint32_t>(id) < end - first; }
    };

    Palette(Library& library, std::span<const Node> entries);

    [[nodiscard]] std::span<const Range> ranges() const { return ranges_; }
    /// Fails, as `user`, if no tile has the id. O(log tilesets + log tiles).
    [[nodiscard]] TileRef find(const Node& user, std::uint32_t id, std::optional<IVec2> cell = {}) const;

private:
    std::vector<Range> ranges_;
};

} // namespace weft::detail::tilemap::tiled
