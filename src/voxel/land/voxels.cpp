#include <weft/voxel/voxels.hpp>

#include "../blocks/cell_text.hpp"
#include "land_limits.hpp"
#include "land_source.hpp"

#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft::voxel {

using namespace detail;

namespace {

/// The reference ends as that of `ColumnCache::chunk` does.
const Shared<Chunk>& chunk_in_land(const LandValue& land, ColumnCache& columns, IVec3 place) {
    static const Shared<Chunk> all_air;
    if (!land_has_chunk(land.terrain, place)) return all_air;
    const Shared<Chunk>* edited = land.chunks.find(place);
    return edited != nullptr ? *edited : columns.chunk(land.terrain, place);
}

IVec3 lowest_of(IVec3 a, IVec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

IVec3 highest_of(IVec3 a, IVec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

} // namespace

Voxels::Voxels(std::shared_ptr<LandSource> source, World* world)
    : source_(std::move(source)), world_(world), own_{.terrain = source_->first_terrain} {}

Voxels::Voxels(Simulation& simulation) : Voxels(land_source_in(simulation.view()), &simulation.world()) {}

Voxels::Voxels(BlockTypes types, const Terrain& terrain, Generator generator)
    : Voxels(std::make_shared<LandSource>(terrain, std::move(generator), VoxelOptions::usual_spare_columns,
                                          std::move(types)),
             nullptr) {
    declare_land_settings(terrain);
    types_ = &source_->blocks.version(nullptr).types;
}

Voxels::Voxels(Voxels&& other) noexcept = default;
Voxels& Voxels::operator=(Voxels&& other) noexcept = default;
Voxels::~Voxels() = default;

const LandValue& Voxels::value() const {
    const LandValue* in_world = world_ != nullptr ? std::as_const(*world_).try_resource<LandValue>() : nullptr;
    return in_world != nullptr ? *in_world : own_;
}

LandValue& Voxels::value_to_edit() {
    if (world_ == nullptr) return own_;
    auto* in_world = world_->try_resource<LandValue>();
    return in_world != nullptr ? *in_world : world_->insert_resource(own_);
}

const BlockTypes& Voxels::types() const {
    if (types_ != nullptr) return *types_;
    return source_->blocks.version(std::as_const(*world_).try_resource<ReloadedBlocks>()).types;
}

const Terrain& Voxels::terrain() const {
    return value().terrain;
}

Block Voxels::get(IVec3 cell) const {
    return chunk_in_land(value(), source_->columns, chunk_of(cell))->get(within_chunk(cell));
}

bool Voxels::contains(IVec3 cell) const {
    return land_has_chunk(terrain(), chunk_of(cell));
}

int Voxels::height_at(IVec2 place) const {
    const BlockTypes& known = types();
    for (int top = terrain().height; top > 0; top -= chunk_side) {
        const Shared<Chunk> blocks = chunk(chunk_of({place.x, top - 1, place.y}));
        for (int y = top - 1; y >= top - chunk_side; --y)
            if (known[blocks->get(within_chunk({place.x, y, place.y}))].solid) return y + 1;
    }
    return 0;
}

void Voxels::set(IVec3 cell, Block block) {
    fill(cell, cell, block);
}

void Voxels::fill(IVec3 one_corner, IVec3 opposite, Block block) {
    for (const IVec3 cell : {one_corner, opposite})
        if (!contains(cell))
            throw Error(concat("cannot put ", block.name(), " at ", cell_text(cell), ": y is from 0 to ",
                               terrain().height - 1, ", and x and z from ", -max_cell, " to ", max_cell - 1));
    const IVec3 low = lowest_of(one_corner, opposite);
    const IVec3 high = highest_of(one_corner, opposite);
    const IVec3 from = chunk_of(low);
    const IVec3 to = chunk_of(high);
    const std::int64_t count = std::int64_t{to.x - from.x + 1} * (to.y - from.y + 1) * (to.z - from.z + 1);
    if (count > max_filled_chunks)
        throw Error(concat("cannot fill from ", cell_text(one_corner), " to ", cell_text(opposite), ": that is ", count,
                           " chunks, and the limit is ", max_filled_chunks));

    constexpr IVec3 far_corner{chunk_side - 1, chunk_side - 1, chunk_side - 1};
    for (int x = from.x; x <= to.x; ++x) {
        for (int z = from.z; z <= to.z; ++z) {
            for (int y = from.y; y <= to.y; ++y) {
                const IVec3 corner = IVec3{x, y, z} * chunk_side;
                fill_in_chunk({x, y, z}, highest_of(low - corner, {}), lowest_of(high - corner, far_corner), block);
            }
        }
    }
}

void Voxels::fill_in_chunk(IVec3 place, IVec3 first, IVec3 last, Block block) {
    LandValue& land = value_to_edit();
    if (first == last && chunk_in_land(land, source_->columns, place)->get(first) == block) return;
    const Shared<Chunk> unedited = source_->columns.chunk(land.terrain, place);
    const bool is_new = land.chunks.find(place) == nullptr;
    Shared<Chunk>& edited = land.chunks.write(place);
    if (is_new) edited = unedited;
    edited.write().fill(first, last, block);
    // So the value, and its hash, follow from the blocks alone, and not from how they came to be.
    if (unedited->get(first) == block && *edited == *unedited) land.chunks.erase(place);
}

void Voxels::reset(const Terrain& terrain) {
    check_land_settings(terrain);
    value_to_edit() = LandValue{.terrain = terrain};
}

Shared<Chunk> Voxels::chunk(IVec3 place) const {
    return chunk_in_land(value(), source_->columns, place);
}

Voxels Voxels::copy() const {
    Voxels copied(source_, nullptr);
    copied.types_ = &types();
    copied.own_ = value();
    return copied;
}

bool Voxels::same_land(const Voxels& other) const {
    return source_ == other.source_ && &types() == &other.types() && terrain() == other.terrain();
}

void Voxels::each_change(const Voxels& other, FunctionRef<void(IVec3)> visit) const {
    // Copies, so that `visit` may edit either world.
    const ChunkTree ours = value().chunks;
    const ChunkTree theirs = other.value().chunks;
    ours.each_change(theirs, visit);
}

LandStats Voxels::stats() const {
    LandStats stats = source_->columns.stats();
    stats.edited_chunks = value().chunks.size();
    return stats;
}

} // namespace weft::voxel
