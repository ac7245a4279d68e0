#include "light_window.hpp"

#include "lanes.hpp"
#include "optics.hpp"

namespace weft::voxel::detail {
namespace {

constexpr std::size_t lane_count = sizeof(LightLanes);

LightLanes lanes_where(auto comparison) {
    return std::bit_cast<LightLanes>(comparison);
}

LightLanes dimmed(LightLanes light, LightLanes cost) {
    return brighter(light, cost) - cost;
}

/// Lets light into a row of 64 cells from the four rows beside it, and along it. Whether any cell brightened.
bool brighten_row(std::uint8_t* row, const std::uint8_t* optics, std::size_t layer_size) {
    bool changed = false;
    // Sixteen cells are taken again until they settle, and so are those before them once their first has changed.
    for (std::size_t x = 0; x < 64;) {
        std::uint8_t* cells = row + x;
        const LightLanes beside = brighter(brighter(load_lanes(cells - 64), load_lanes(cells + 64)),
                                           brighter(load_lanes(cells - layer_size), load_lanes(cells + layer_size)));
        const LightLanes along = brighter(load_lanes(cells - 1), load_lanes(cells + 1));
        const LightLanes before = load_lanes(cells);
        const LightLanes after = brighter(before, dimmed(brighter(beside, along), load_lanes(optics + x) & 15));
        if (!any_lane(after ^ before)) {
            x += lane_count;
            continue;
        }
        store_lanes(cells, after);
        changed = true;
        if (x != 0 && after[0] != before[0]) x -= lane_count;
    }
    return changed;
}

/// Never shrinks, so that a later flood need not clear what it grows back into.
void make_room(std::vector<std::uint8_t>& cells, std::size_t size) {
    if (cells.size() < size) cells.resize(size);
}

} // namespace

LightWindow& LightWindow::of_this_thread() {
    thread_local LightWindow window;
    return window;
}

void LightWindow::flood(const CellBox& box, BlockSource blocks, const BlockTypes& types) {
    box_ = box;
    gather(blocks, types);
    open_.assign(layers_ + 2, 0);
    unsettled_.assign(layers_ + 2, 0);
    drop_sky();
    spread(sky_.data());
    if (!glows_) return;
    kindle();
    spread(block_.data());
}

void LightWindow::read(IVec3 first, std::span<std::uint8_t> cells) const {
    if (first.y >= open_sky()) {
        std::ranges::fill(cells, Light{.sky = max_light}.packed());
        return;
    }
    const std::size_t offset = offset_of(first);
    const std::uint8_t* sky = sky_.data() + offset;
    const std::uint8_t* block = glows_ ? block_.data() + offset : nullptr;
    std::size_t x = 0;
    for (; x + lane_count <= cells.size(); x += lane_count)
        store_lanes(&cells[x], load_lanes(sky + x) << 4 | (block != nullptr ? load_lanes(block + x) : LightLanes{}));
    for (; x < cells.size(); ++x) cells[x] = Light{sky[x], block != nullptr ? block[x] : std::uint8_t{0}}.packed();
}

std::size_t LightWindow::offset_of(IVec3 cell) const {
    const IVec3 from = cell - origin_;
    return (static_cast<std::size_t>(from.y) * rows_ + static_cast<std::size_t>(from.z)) * row_size +
           static_cast<std::size_t>(from.x);
}

void LightWindow::gather(BlockSource blocks, const BlockTypes& types) {
    CellBox reach = box_.grown(light_reach);
    reach.first.y = std::max(reach.first.y, 0);

    std::vector<std::pair<IVec3, ChunkOptics>> chunks;
    int top = reach.first.y;
    glows_ = false;
    reach.each_column([&](IVec2 column) {
        const std::span<const Shared<Chunk>> stack = blocks(column);
        const int height = static_cast<int>(stack.size()) * chunk_side;
        for (int y = chunk_of(reach.first).y; y * chunk_side < height; ++y) {
            ChunkOptics optics(*stack[static_cast<std::size_t>(y)], types);
            const int above = (y + 1) * chunk_side;
            if (!optics.clear()) top = std::max(top, optics.glows() ? std::min(above + light_reach, height) : above);
            glows_ = glows_ || optics.glows();
            chunks.emplace_back(IVec3{column.x, y, column.y}, std::move(optics));
        }
    });
    reach.last.y = top - 1;

    origin_ = reach.first - IVec3{1, 1, 1};
    layers_ = static_cast<std::size_t>(reach.size().y);
    rows_ = static_cast<std::size_t>(reach.size().z) + 2;
    const std::size_t size = (layers_ + 2) * rows_ * row_size;
    make_room(optics_, size);
    make_room(sky_, size);
    if (glows_) make_room(block_, size);
    std::fill_n(optics_.begin(), size, opaque_optics);
    for (const auto& [place, optics] : chunks) {
        const CellBox part = reach.within(CellBox::of_chunk(place));
        if (part.empty()) continue;
        optics.copy({within_chunk(part.first), within_chunk(part.last)}, &optics_[offset_of(part.first)], row_size,
                    rows_ * row_size);
    }
}

void LightWindow::drop_sky() {
    const std::size_t layer_size = rows_ * row_size;
    std::uint8_t* sky = sky_.data();
    const std::uint8_t* optics = optics_.data();
    std::fill_n(sky, layer_size, std::uint8_t{0});
    std::fill_n(sky + (layers_ + 1) * layer_size, layer_size, std::uint8_t{max_light});
    for (std::size_t y = layers_; y > 0; --y) {
        std::uint64_t shaded = 0;
        for (std::size_t z = 0, at = y * layer_size; z < rows_; ++z) {
            LightLanes any_shade{};
            for (std::size_t x = 0; x < row_size; x += lane_count, at += lane_count) {
                const LightLanes cost = load_lanes(optics + at) & 15;
                const LightLanes fallen = load_lanes(sky + at + layer_size) & lanes_where(cost == clear_optics);
                store_lanes(sky + at, fallen);
                any_shade |= lanes_where(fallen == 0) & lanes_where(cost != opaque_optics);
            }
            shaded |= std::uint64_t{any_lane(any_shade)} << z;
        }
        open_[y] = unsettled_[y] = shaded;
    }
}

void LightWindow::kindle() {
    const std::size_t layer_size = rows_ * row_size;
    std::uint8_t* block = block_.data();
    const std::uint8_t* optics = optics_.data();
    std::fill_n(block, layer_size, std::uint8_t{0});
    std::fill_n(block + (layers_ + 1) * layer_size, layer_size, std::uint8_t{0});
    for (std::size_t y = 1; y <= layers_; ++y) {
        std::uint64_t glowing = 0;
        for (std::size_t z = 0, at = y * layer_size; z < rows_; ++z) {
            LightLanes any_glow{};
            for (std::size_t x = 0; x < row_size; x += lane_count, at += lane_count) {
                const LightLanes glow = load_lanes(optics + at) >> 4;
                store_lanes(block + at, glow);
                any_glow |= glow;
            }
            glowing |= std::uint64_t{any_lane(any_glow)} << z;
        }
        open_[y] = ((std::uint64_t{1} << (rows_ - 2)) - 1) << 1U;
        unsettled_[y] |= glowing << 1U | glowing | glowing >> 1U;
        unsettled_[y - 1] |= glowing;
        unsettled_[y + 1] |= glowing;
    }
}

void LightWindow::spread(std::uint8_t* levels) {
    // Down and then up, so that one pass carries light as far as it goes in that direction.
    while (std::ranges::any_of(unsettled_, [](std::uint64_t rows) { return rows != 0; })) {
        for (std::size_t y = layers_ + 2; y-- > 0;) spread_in_layer(levels, y);
        for (std::size_t y = 0; y < layers_ + 2; ++y) spread_in_layer(levels, y);
    }
}

void LightWindow::spread_in_layer(std::uint8_t* levels, std::size_t y) {
    const std::size_t layer_size = rows_ * row_size;
    const std::uint64_t open = open_[y];
    std::uint64_t waiting = std::exchange(unsettled_[y], 0) & open;
    std::uint64_t brightened = 0;
    for (bool southwards = true; waiting != 0; southwards = !southwards) {
        std::uint64_t ahead = std::exchange(waiting, 0);
        while (ahead != 0) {
            const int z = southwards ? std::countr_zero(ahead) : 63 - std::countl_zero(ahead);
            const std::uint64_t row = std::uint64_t{1} << z;
            ahead ^= row;
            const std::size_t at = y * layer_size + static_cast<std::size_t>(z) * row_size;
            if (!brighten_row(levels + at, optics_.data() + at, layer_size)) continue;
            brightened |= row;
            ahead |= (southwards ? row << 1U : row >> 1U) & open;
            waiting |= (southwards ? row >> 1U : row << 1U) & open;
        }
    }
    if (brightened == 0) return;
    unsettled_[y - 1] |= brightened;
    unsettled_[y + 1] |= brightened;
}

} // namespace weft::voxel::detail
