#include <weft/voxel/light.hpp>

#include "lanes.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::voxel {
namespace {

constexpr std::size_t level_count = max_light + 1;

constexpr auto even_rows = [] {
    std::array<std::array<std::uint8_t, chunk_side / 2>, level_count> rows{};
    for (std::size_t level = 0; level < level_count; ++level) rows[level].fill(static_cast<std::uint8_t>(level * 0x11));
    return rows;
}();

[[noreturn]] void refuse_lit_cell(IVec3 within) {
    throw Error(concat("a chunk has no light at (", within.x, ", ", within.y, ", ", within.z,
                       "); each coordinate is from 0 to 31, as within_chunk gives"));
}

void check_lit_cell(IVec3 within) {
    if (static_cast<unsigned>(within.x | within.y | within.z) >= chunk_side) refuse_lit_cell(within);
}

void check_levels(Light light) {
    if (light.sky > max_light || light.block > max_light)
        throw Error(concat("light is from 0 to ", max_light, ", not ", int{std::max(light.sky, light.block)}));
}

/// Adds to a list, and gives the entry that leads there.
template <class T>
std::uint16_t entry_for(std::vector<T>& list, const T& added) {
    list.push_back(added);
    return static_cast<std::uint16_t>(level_count + list.size() - 1);
}

} // namespace

void ChunkLight::Levels::pack(std::span<const std::uint8_t, chunk_volume> packed, unsigned shift) {
    const std::uint8_t* from = packed.data();
    for (std::uint16_t& layer : layers) {
        std::array<std::uint16_t, chunk_side> entries{};
        bool even = true;
        for (std::uint16_t& entry : entries) {
            const detail::LightLanes low = detail::load_lanes(from) >> shift & 15;
            const detail::LightLanes both = low | detail::load_lanes(from + 16) >> shift << 4;
            entry = from[0] >> shift & 15;
            if (detail::any_lane(both ^ detail::load_lanes(even_rows[entry].data())))
                entry = entry_for(cells, std::bit_cast<Row>(both));
            even = even && entry < level_count && entry == entries[0];
            from += chunk_side;
        }
        layer = even ? entries[0] : entry_for(rows, entries);
    }
    rows.shrink_to_fit();
    cells.shrink_to_fit();
}

const ChunkLight::Levels::Row& ChunkLight::Levels::row(int y, int z) const {
    std::size_t entry = layers[static_cast<std::size_t>(y)];
    if (entry >= level_count) entry = rows[entry - level_count][static_cast<std::size_t>(z)];
    return entry < level_count ? even_rows[entry] : cells[entry - level_count];
}

std::uint8_t ChunkLight::Levels::get(IVec3 within) const {
    const std::uint8_t pair = row(within.y, within.z)[static_cast<std::size_t>(within.x & 15)];
    return static_cast<std::uint8_t>(within.x < 16 ? pair & 15 : pair >> 4);
}

void ChunkLight::Levels::set(IVec3 within, std::uint8_t level) {
    if (get(within) == level) return;
    std::uint16_t& layer = layers[static_cast<std::size_t>(within.y)];
    if (layer < level_count) {
        std::array<std::uint16_t, chunk_side> entries{};
        entries.fill(layer);
        layer = entry_for(rows, entries);
    }
    std::uint16_t& entry = rows[layer - level_count][static_cast<std::size_t>(within.z)];
    if (entry < level_count) entry = entry_for(cells, even_rows[entry]);
    std::uint8_t& pair = cells[entry - level_count][static_cast<std::size_t>(within.x & 15)];
    pair = static_cast<std::uint8_t>(within.x < 16 ? (pair & 0xf0) | level : (pair & 15) | level << 4);
}

std::size_t ChunkLight::Levels::heap_bytes() const {
    return rows.capacity() * sizeof(rows[0]) + cells.capacity() * sizeof(Row);
}

bool ChunkLight::Levels::same_as(const Levels& other) const {
    if (rows.empty() && other.rows.empty()) return layers == other.layers;
    for (int y = 0; y < chunk_side; ++y)
        for (int z = 0; z < chunk_side; ++z)
            if (row(y, z) != other.row(y, z)) return false;
    return true;
}

ChunkLight::ChunkLight(Light everywhere) {
    check_levels(everywhere);
    sky_.layers.fill(everywhere.sky);
    block_.layers.fill(everywhere.block);
}

ChunkLight::ChunkLight(std::span<const std::uint8_t, chunk_volume> cells) {
    sky_.pack(cells, 4);
    block_.pack(cells, 0);
}

Light ChunkLight::get(IVec3 within) const {
    check_lit_cell(within);
    return {sky_.get(within), block_.get(within)};
}

void ChunkLight::set(IVec3 within, Light light) {
    check_lit_cell(within);
    check_levels(light);
    sky_.set(within, light.sky);
    block_.set(within, light.block);
}

void ChunkLight::unpack_row(int y, int z, std::span<std::uint8_t, chunk_side> row) const {
    check_lit_cell({0, y, z});
    const detail::LightLanes sky = detail::load_lanes(sky_.row(y, z).data());
    const detail::LightLanes block = detail::load_lanes(block_.row(y, z).data());
    detail::store_lanes(row.data(), sky << 4 | (block & 15));
    detail::store_lanes(row.data() + 16, (sky & 0xf0) | block >> 4);
}

std::size_t ChunkLight::bytes() const {
    return sizeof(ChunkLight) + sky_.heap_bytes() + block_.heap_bytes();
}

bool operator==(const ChunkLight& a, const ChunkLight& b) {
    return a.sky_.same_as(b.sky_) && a.block_.same_as(b.block_);
}

} // namespace weft::voxel
