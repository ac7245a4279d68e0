#pragma once

#include "image_cache.hpp"

#include <weft/scene/tileset.hpp>

#include <map>
#include <optional>

namespace weft::detail {

/// Knows how far the pictures of the tilesets in use reach from their cells, so that each is measured only once.
class TileReach {
public:
    explicit TileReach(ImageCache& images) : images_(&images) {}

    /// Holds every picture however it is laid, measured from the bottom left corner of its cell's box.
    [[nodiscard]] Rect of(const Shared<Tileset>& tileset, Vec2 cell_size);
    /// Once a frame. Lets go of tilesets that have not been drawn for a while.
    void age();

private:
    struct Measured {
        Shared<Tileset> tileset; ///< Held, so that an edit makes a copy and this one stays as it was measured.
        std::optional<std::uint64_t> images; ///< Their revision, if the size of any was needed.
        Rect sized;
        Rect cell_sized; ///< Holds the offsets of the tiles that are as large as their cell.
        int idle_frames = 0;
    };

    [[nodiscard]] Measured measure(const Shared<Tileset>& tileset);

    ImageCache* images_;
    std::map<const Tileset*, Measured> known_;
};

} // namespace weft::detail
