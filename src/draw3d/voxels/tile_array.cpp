#include "tile_array.hpp"

#include "tile_levels.hpp"

#include <weft/core/log.hpp>

#include <algorithm>

namespace weft::detail::draw3d {
namespace {

Image chequered_tile(int side) {
    Image tile({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            tile.at(x, y) = (x * 4 / side + y * 4 / side) % 2 == 0 ? Color{255, 0, 255, 255} : colors::black;
    return tile;
}

Image tile_of(const Image& sheet, int number, int side) {
    const int across = sheet.size().x / side;
    const IVec2 corner = IVec2{number % across, number / across} * side;
    Image tile({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) tile.at(x, y) = sheet.at(corner.x + x, corner.y + y);
    return tile;
}

gpu::TextureOptions tile_sampling(bool simple, bool software) {
    gpu::TextureOptions options{.format = gpu::Format::Srgba8, .mipmaps = gpu::Mipmaps::Linear};
    if (simple) {
        options.filter = ImageFilter::Nearest;
        options.wrap_u = options.wrap_v = gpu::Wrap::Repeat;
        options.mipmaps = gpu::Mipmaps::Nearest;
    } else if (!software) {
        options.anisotropy = 8;
    }
    return options;
}

} // namespace

void TileArray::refresh(const voxel::BlockTypes& types, bool simple, bool wait) {
    const voxel::BlockSheet& sheet = types.sheet();
    if (sheet.image != source_.image || file_.unloaded()) {
        file_ = sheet.image ? load_live_image(assets_, sheet.image) : Live<Image>{};
        source_ = {.image = sheet.image};
    }
    if (wait) file_.wait();
    if (file_.state() == LoadState::Loading) return;

    const Source wanted{sheet.image, sheet.tile_size, file_.version(), simple};
    const bool is_new = wanted.version != source_.version || wanted.tile_size != source_.tile_size ||
                        types.all().data() != checked_.all().data();
    if (wanted != source_) {
        source_ = wanted;
        build(file_.get().get());
    }
    if (is_new) report_missing_tiles(types);
    checked_ = types;
}

void TileArray::build(const Image* sheet) {
    const int side = source_.tile_size;
    const IVec2 grid = sheet != nullptr && side <= device_.max_texture_side() ? sheet->size() / side : IVec2{};
    tile_count_ = std::min(grid.x * grid.y, device_.max_layers() - 1);
    const int layer_side = tile_count_ > 0 ? side : 16;

    gpu::TextureOptions options = tile_sampling(source_.simple, device_.is_software());
    options.layers = tile_count_ + 1;
    texture_.emplace(device_, IVec2{layer_side, layer_side}, options);
    for (int tile = 0; tile < tile_count_; ++tile) write_layer(tile, tile_of(*sheet, tile, side));
    write_layer(tile_count_, chequered_tile(layer_side));
}

void TileArray::write_layer(int layer, const Image& tile) {
    int level = 0;
    for (const Image& image : tile_levels(tile))
        texture_->write({{}, image.size()}, std::as_bytes(image.pixels()), {layer, level++});
}

void TileArray::report_missing_tiles(const voxel::BlockTypes& types) const {
    if (!source_.image) return log::warning("the block types name no sheet; drawing placeholders");
    // A file that failed to load has been logged already.
    if (file_.state() == LoadState::Failed) return;
    const bool cut_short = tile_count_ == device_.max_layers() - 1;
    for (const voxel::BlockType& type : types.all()) {
        const int last = std::ranges::max(type.tiles);
        if (type.look == voxel::Look::Empty || last < tile_count_) continue;
        log::warning(source_.image.path(), ": block '", type.block.name(), "' uses tile ", last, ", but ",
                     cut_short ? "this GPU takes only " : "the sheet has ", tile_count_, " of ", source_.tile_size,
                     " pixels; drawing a placeholder");
    }
}

} // namespace weft::detail::draw3d
