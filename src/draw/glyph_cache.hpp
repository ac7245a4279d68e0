#pragma once

#include "atlas.hpp"
#include "font_face.hpp"
#include "quad_batch.hpp"

#include <unordered_map>

namespace weft::detail {

/// The pixels of a glyph from a font file. A large glyph comes in several tiles, so that only those in view are made.
struct GlyphTile {
    static constexpr int largest_side = 256;

    FontFace* face = nullptr;
    std::uint32_t glyph = 0;
    GlyphRaster raster;
    IVec2 corner; ///< From the glyph's origin.
    IVec2 size;
};

/// Keeps tiles in the atlas, within a budget. When that is spent, it drops the ones that have not been used lately.
class GlyphCache {
public:
    GlyphCache(Atlas& atlas, QuadBatch& batch) : atlas_(&atlas), batch_(&batch) {}

    void begin_frame() { ++frame_; }

    /// It may flush the batch, and the slot lasts until the next call. A tile that is all blank has no texture,
    /// and one that is all ink is a single texel.
    [[nodiscard]] AtlasSlot get(const GlyphTile& tile);

private:
    struct Key {
        std::uint32_t face = 0;
        std::uint32_t glyph = 0;
        GlyphRaster raster;
        IVec2 corner;

        friend bool operator==(const Key&, const Key&) = default;
    };

    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    struct Entry {
        AtlasSlot slot;
        std::uint64_t last_used = 0;
    };

    [[nodiscard]] AtlasSlot store(const Image& image);
    void make_room();

    Atlas* atlas_;
    QuadBatch* batch_;
    std::unordered_map<Key, Entry, KeyHash> entries_;
    std::size_t texels_ = 0;
    std::uint64_t frame_ = 0;
};

} // namespace weft::detail
