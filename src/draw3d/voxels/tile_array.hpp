#pragma once

#include <weft/gpu/texture.hpp>
#include <weft/platform/live_image.hpp>
#include <weft/voxel/block_types.hpp>

#include <optional>

namespace weft::detail::draw3d {

/// A block sheet as a texture array that follows its file: a layer for each tile, and last a chequered one, which
/// stands for every tile that there is not.
class TileArray {
public:
    TileArray(gpu::Device device, const Assets& assets) : device_(std::move(device)), assets_(assets) {}

    /// Call it before each picture. `simple` trades filtering for speed.
    void refresh(const voxel::BlockTypes& types, bool simple, bool wait);

    /// Null while the file first loads.
    [[nodiscard]] const gpu::Texture* texture() const { return texture_ ? &*texture_ : nullptr; }
    [[nodiscard]] int placeholder_layer() const { return tile_count_; }

private:
    struct Source {
        AssetId image;
        int tile_size = 0;
        std::uint32_t version = 0;
        bool simple = false;

        friend bool operator==(const Source&, const Source&) = default;
    };

    void build(const Image* sheet);
    void write_layer(int layer, const Image& tile);
    void report_missing_tiles(const voxel::BlockTypes& types) const;

    gpu::Device device_;
    Assets assets_;
    Live<Image> file_;
    Source source_;
    std::optional<gpu::Texture> texture_;
    int tile_count_ = 0;
    voxel::BlockTypes checked_; ///< The last whose missing tiles were reported.
};

} // namespace weft::detail::draw3d
