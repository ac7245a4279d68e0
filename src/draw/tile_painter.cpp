#include "tile_painter.hpp"

#include "alpha.hpp"
#include "copies.hpp"
#include "scenery_commands.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

/// The two limits below go by a picture's pixels, and a small picture counts as having this many.
constexpr std::size_t least_pixels = std::size_t{1} << 18U;
/// How often tiles may cover a picture. Only absurd sizes come near it, and those would stall the GPU for minutes.
constexpr double most_overdraw = 256;

/// The cells whose pictures may reach into `seen`.
CellRange cells_reaching(const TileGrid& grid, Plane::Bounds seen, Rect reach) {
    if (grid.cell_size.x <= 0 || grid.cell_size.y <= 0 || reach.empty()) return {};
    const FinePoint low = seen.low - FinePoint::of(reach.bottom_right());
    const FinePoint high = seen.high - FinePoint::of(reach.position);
    // The grid works in floats, whose steps are wide far from the origin.
    const double slack = 1e-6 * (std::abs(low.x) + std::abs(low.y) + std::abs(high.x) + std::abs(high.y));
    const FinePoint margin{slack, slack};
    const auto finite = [](FinePoint point) {
        return FinePoint{std::clamp(point.x, -1e30, 1e30), std::clamp(point.y, -1e30, 1e30)}.rounded();
    };
    return grid.cells_over(Rect::from_corners(finite(low - margin), finite(high + margin)));
}

/// `foot` is the bottom left corner of the upright picture.
Corners quad_of_tile(const Plane& plane, Tile tile, FinePoint foot, Vec2 size) {
    const Rect upright{{0, -size.y}, size};
    const bool slants = tile.sixths % 3 != 0;
    const LaidPicture square = lay(slants ? Tile{.transpose = tile.transpose} : tile, upright);
    const FinePoint origin = foot + FinePoint::of(square.origin);
    const Corners quad = plane.quad(origin, origin + FinePoint::of(square.across), origin + FinePoint::of(square.down));
    if (!slants) return quad;

    // It is turned after it is placed, since putting slanting edges' ends on whole pixels would warp it.
    const LaidPicture turned = lay(tile, upright);
    const Vec2 across = plane.stretch(FinePoint::of(turned.across));
    const Vec2 down = plane.stretch(FinePoint::of(turned.down));
    return {quad.origin + (quad.across + quad.down - across - down) / 2, across, down};
}

} // namespace

void TilePainter::begin(IVec2 size) {
    tiles_.clear();
    runs_.clear();
    looks_for_ = nullptr;
    most_tiles_ = std::max(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), least_pixels);
    pixels_left_ = most_overdraw * static_cast<double>(most_tiles_);
}

TilePainter::Run TilePainter::find(const TilesCommand& command, const Projection& view, Rect pixels) {
    const TileGrid& grid = command.grid;
    const std::optional<Plane> plane = Plane::of(command.place, view, command.layer.filter);
    const auto first = static_cast<std::uint32_t>(tiles_.size());
    if (!plane) return {&command, {first, 0}};
    const Rect reach = reach_.of(command.layer.tileset, grid.cell_size);
    const CellRange range = cells_reaching(grid, plane->bounds_of(pixels), reach);
    const int block = find_tiles(grid, command.layer, range, most_tiles_, tiles_);
    return {&command, {first, static_cast<std::uint32_t>(tiles_.size()) - first}, block};
}

void TilePainter::paint(const TilesCommand& command, const Projection& view) {
    const Run run = find(command, view, batch_->view());
    paint(run, view);
    tiles_.resize(run.tiles.first);
}

void TilePainter::split(const TilesCommand& command, const DrawEntry& whole, const Projection& view, Rect pixels,
                        std::size_t view_number, std::vector<DrawEntry>& entries) {
    const Run all = find(command, view, pixels);
    if (all.tiles.count == 0) return;
    const CellLattice lattice(command.grid);
    const Transform& place = command.place;
    const Vec2 axis = direction(place.rotation);
    const Vec2 to_y = Vec2{axis.y, axis.x} * place.scale;
    for (std::uint32_t i = 0; i < all.tiles.count; ++i) {
        const std::uint32_t index = all.tiles.first + i;
        const Vec2 foot = lattice.foot_of(tiles_[index].cell).rounded() + Vec2{command.grid.cell_size.x / 2, 0};
        const float order = whole.placement.order + (place.position.y + dot(foot, to_y));
        if (i == 0 || order != entries.back().placement.order) {
            DrawEntry& entry = entries.emplace_back(whole);
            entry.kind = DrawKind::SortedTiles;
            entry.placement.order = order;
            entry.commands = {static_cast<std::uint32_t>(runs_.size()), 1};
            runs_.push_back({&command, {index, 0}, all.block, view_number});
        }
        ++runs_.back().tiles.count;
    }
}

void TilePainter::paint(const Run& run, const Projection& view) {
    const TilesCommand& command = *run.command;
    const std::optional<Plane> plane = Plane::of(command.place, view, command.layer.filter);
    if (!plane) return;
    if (std::exchange(looks_for_, &command) != &command) ++era_;
    const CellLattice lattice(command.grid);
    const Vec2 block_size = command.grid.cell_size * static_cast<float>(run.block);
    const Vec2 block_offset{0, block_size.y - command.grid.cell_size.y};
    const float view_area = batch_->view().size.x * batch_->view().size.y;

    for (const auto& [cell, tile] : items_of(tiles_, run.tiles)) {
        const Look& look = look_of(tile.id, command);
        if (look.size == Vec2{}) continue;
        // A tile that stands for a block is stretched over it.
        const bool alone = run.block == 1;
        const Vec2 size = alone ? look.size : block_size;
        const FinePoint foot = lattice.foot_of(cell) + FinePoint::of(alone ? look.offset : block_offset);
        const Corners quad = quad_of_tile(*plane, tile, foot, size);
        const float area = math::abs(cross(quad.across, quad.down));
        if (!(area > 0) || !batch_->in_view(quad)) continue;
        pixels_left_ -= static_cast<double>(std::min(area, view_area));
        if (pixels_left_ < 0) return;

        Style style = look.part.style;
        style.sharp = plane->is_sharp(size, tile.sixths % 3 == 0 ? look.part.source.size : Vec2{});
        batch_->add(look.part.texture, quad, look.part.source, look.color, style);
    }
}

const TilePainter::Look& TilePainter::look_of(std::uint32_t id, const TilesCommand& command) {
    Look& look = looks_[id % looks_.size()];
    if (look.id == id && look.era == era_) [[likely]]
        return look;
    // `Tileset::find` would copy an animated tile's frames.
    const Tileset& tileset = *command.layer.tileset;
    if (const auto own = tileset.tiles.find(id); own != tileset.tiles.end())
        look = look_of(own->second, command);
    else if (const std::optional<TileArt> of_sheet = tileset.find(id))
        look = look_of(*of_sheet, command);
    else
        look = {};
    look.id = id;
    look.era = era_;
    return look;
}

TilePainter::Look TilePainter::look_of(const TileArt& art, const TilesCommand& command) {
    const TileFrame frame =
        art.frames.empty() ? TileFrame{art.image, art.region} : frame_at(art.frames, command.seconds);
    Look look{.size = frame.region.empty() ? command.grid.cell_size : frame.region.size,
              .offset = art.offset,
              .color = vertex_color(art.tint * command.layer.tint, command.layer.blend)};
    if (frame.image) {
        look.part = part_of(images_->get(frame.image), frame.region);
        look.size = look.part.region.size;
    } else {
        look.part = {.source = {{0, 0}, {1, 1}}, .style = {Fill::Solid, {0, 0, 1, 1}}};
    }
    if (art.size != Vec2{}) look.size = art.size;
    return look;
}

} // namespace weft::detail
