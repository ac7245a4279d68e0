#pragma once

#include "image_cache.hpp"
#include "projection.hpp"
#include "quad_batch.hpp"

#include <array>

namespace weft::detail {

/// Turns sprites into quads.
class SpritePainter {
public:
    SpritePainter(QuadBatch& batch, ImageCache& images) : batch_(&batch), images_(&images) {}

    void paint(std::span<const StampCommand> stamps, Blend blend, const Projection& view);
    void paint(std::span<const SpriteCommand> sprites, const DrawList& list, Blend blend, const Projection& view);
    void paint(const CopiesCommand& copies, const DrawList& list, Blend blend, const Projection& view);

private:
    /// One quad of a sprite.
    struct Piece {
        Rect area; ///< From the pivot, before scale and rotation.
        Rect source;
    };

    struct Layout {
        const gpu::Texture* texture = nullptr;
        Style style;
        bool turned = false;
        std::array<Piece, 9> pieces;
        std::size_t count = 0;
    };

    /// What all the stamps of an image share, until the batch is flushed or the projection changes.
    struct Stamp {
        AssetId image;
        std::uint64_t era = 0;
        const gpu::Texture* texture = nullptr;
        Vec2 to_origin; ///< From its centre, in pixels.
        Vec2 reach;     ///< Half the size of the upright box around it.
        Form form{};
    };

    void lay_out(const SpriteCommand& sprite, const DrawList& list, const Projection& view);
    void place(Vec2 pivot, Vec2 axis, Vec2 scale, Color color);
    void prepare(Stamp& stamp, AssetId image, const Projection& view);
    void paint_some(std::span<const StampCommand> stamps, Blend blend, const Projection& view);

    QuadBatch* batch_;
    ImageCache* images_;
    Layout layout_;

    std::array<Stamp, 1024> stamps_{}; ///< By the image's hash.
    std::uint64_t era_ = 0;
    std::uint64_t generation_ = 0;
    Vec2 stamp_axis_; ///< Scaled.
};

} // namespace weft::detail
