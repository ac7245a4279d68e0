#include "streamer.hpp"

namespace weft::voxel::detail {

void Streamer::start_jobs() {
    for (; !to_fetch_.empty() && !tasks_.full(); to_fetch_.pop_back())
        if (StreamColumn* column = columns_.find(to_fetch_.back())) start_fetch(*column);
    // What is about to be fetched would put out of date whatever began now.
    if (fetches_ != 0) return;

    for (const bool wave_only : {true, false}) {
        if (wave_only && !in_wave_) continue;
        for (StreamColumn* column : columns_.in_range()) {
            if (tasks_.full()) return;
            if (!column->meshes->settled && column->meshes->in_wave == wave_only) advance(*column);
        }
    }
}

void Streamer::advance(StreamColumn& column) {
    ColumnMeshes& meshes = *column.meshes;
    bool lit = true;
    each_around(column.place, [&](IVec2 place) { lit = want_light(columns_[place]) && lit; });
    if (!lit) return;
    if ((meshes.unmeshed | meshes.meshing) == 0) {
        meshes.settled = true;
        meshes.in_wave = false;
    } else if (meshes.meshing == 0 && may_start(column)) {
        start_meshing(column);
    }
}

bool Streamer::may_start(const StreamColumn& column) const {
    return !tasks_.full() && column.failed_in != updates_;
}

void Streamer::fail(StreamColumn& column, const std::exception_ptr& error) {
    column.failed_in = updates_;
    if (!error_) error_ = error;
}

bool Streamer::want_blocks(StreamColumn& column) {
    if (!column.blocks.empty()) return true;
    if (column.block_job != 0 || !may_start(column)) return false;

    const IVec2 place = column.place;
    const StreamTicket ticket = column.block_job = ++tickets_;
    const auto claim = [this, place, ticket]() -> StreamColumn* {
        StreamColumn* owner = columns_.find(place);
        if (owner == nullptr || owner->block_job != ticket) return nullptr;
        owner->block_job = 0;
        return owner;
    };
    column.changed = 0;
    tasks_.start(
        [this, claim, place, world = world_]() -> StreamTasks::Finish {
            ColumnBlocks blocks;
            for (int y = 0; y * chunk_side < world->terrain().height; ++y)
                blocks.push_back(world->chunk({place.x, y, place.y}));
            return [this, claim, loaded = std::move(blocks)]() mutable {
                StreamColumn* owner = claim();
                if (owner == nullptr) return;
                owner->blocks = std::move(loaded);
                if (owner->changed != 0) changes_wait_ = true;
            };
        },
        [this, claim](const std::exception_ptr& error) {
            if (StreamColumn* owner = claim()) fail(*owner, error);
        });
    return false;
}

void Streamer::start_fetch(StreamColumn& column) {
    if (column.blocks.empty() || column.changed == 0) return;

    const IVec2 place = column.place;
    const StreamTicket ticket = column.block_job = ++tickets_;
    const LayerMask layers = column.fetching = std::exchange(column.changed, 0);
    const auto claim = [this, place, ticket]() -> StreamColumn* {
        --fetches_;
        StreamColumn* owner = columns_.find(place);
        if (owner == nullptr || owner->block_job != ticket) return nullptr;
        owner->block_job = 0;
        return owner;
    };
    ++fetches_;
    tasks_.start(
        [this, claim, place, layers, world = world_, held = column.blocks]() -> StreamTasks::Finish {
            std::vector<FetchedChunk> chunks;
            each_layer(layers, [&](std::size_t layer) {
                chunks.push_back(fetch_chunk(*world, {place.x, static_cast<int>(layer), place.y}, held[layer]));
            });
            return [this, claim, fetched = std::move(chunks)] {
                const StreamColumn* owner = claim();
                for (const FetchedChunk& chunk : fetched) {
                    if (owner == nullptr || (owner->fetching & layer_bit(chunk.place.y)) == 0) continue;
                    take_blocks(chunk);
                    if (!chunk.changed.empty()) add_to_wave(chunk.changed);
                }
            };
        },
        [this, claim](const std::exception_ptr& error) {
            StreamColumn* owner = claim();
            if (owner == nullptr) return;
            owner->changed |= std::exchange(owner->fetching, 0);
            changes_wait_ = true;
            fail(*owner, error);
        });
}

bool Streamer::want_light(StreamColumn& column) {
    if (!column.light_stale) return true;
    if (column.light_job != 0 || tasks_.full()) return false;
    const IVec2 place = column.place;
    bool loaded = true;
    each_around(place, [&](IVec2 other) { loaded = want_blocks(columns_[other]) && loaded; });
    if (!loaded || !may_start(column)) return false;

    const StreamTicket ticket = column.light_job = ++tickets_;
    const auto claim = [this, place, ticket]() -> StreamColumn* {
        StreamColumn* owner = columns_.find(place);
        if (owner == nullptr || owner->light_job != ticket) return nullptr;
        owner->light_job = 0;
        return owner;
    };
    tasks_.start(
        [this, claim, input = LightInput(columns_, place), types = world_->types()]() -> StreamTasks::Finish {
            return [this, claim, relit = input.light(types)]() mutable {
                StreamColumn* owner = claim();
                if (owner == nullptr) return;
                owner->light_stale = false;
                take_light(*owner, std::move(relit));
            };
        },
        [this, claim](const std::exception_ptr& error) {
            if (StreamColumn* owner = claim()) fail(*owner, error);
        });
    return false;
}

void Streamer::take_light(StreamColumn& column, std::vector<RelitChunk> relit) {
    const bool first = column.light.empty();
    column.light.resize(column.blocks.size());
    for (RelitChunk& chunk : relit) {
        column.light[chunk.layer] = std::move(chunk.light);
        if (!first) outdate_meshes(chunk.changed);
    }
    column.recount();
}

void Streamer::start_meshing(StreamColumn& column) {
    const IVec2 place = column.place;
    const StreamTicket ticket = column.meshes->job = ++tickets_;
    const LayerMask layers = column.meshes->meshing = std::exchange(column.meshes->unmeshed, 0);
    const auto claim = [this, place, ticket]() -> StreamColumn* {
        StreamColumn* owner = columns_.find(place);
        return owner != nullptr && owner->meshes && owner->meshes->job == ticket ? owner : nullptr;
    };
    std::vector<Neighborhood> chunks;
    each_layer(layers,
               [&](std::size_t layer) { chunks.push_back(neighbourhood_of(columns_, column.chunk(layer), ends_)); });
    tasks_.start(
        [claim, layers, inputs = std::move(chunks), types = world_->types()]() -> StreamTasks::Finish {
            std::vector<ChunkMesh> meshes(inputs.size());
            for (std::size_t index = 0; index < inputs.size(); ++index) mesh_chunk(inputs[index], types, meshes[index]);
            return [claim, layers, made = std::move(meshes)]() mutable {
                StreamColumn* owner = claim();
                auto next = made.begin();
                each_layer(layers, [&](std::size_t layer) {
                    ChunkMesh& mesh = *next++;
                    if (owner != nullptr && (owner->meshes->meshing & layer_bit(layer)) != 0)
                        take_mesh(*owner, layer, std::move(mesh));
                });
            };
        },
        [this, claim](const std::exception_ptr& error) {
            StreamColumn* owner = claim();
            if (owner == nullptr) return;
            owner->meshes->unmeshed |= std::exchange(owner->meshes->meshing, 0);
            fail(*owner, error);
        });
}

void Streamer::take_mesh(StreamColumn& column, std::size_t layer, ChunkMesh mesh) {
    ColumnMeshes& meshes = *column.meshes;
    meshes.waiting.resize(column.blocks.size());
    meshes.waiting[layer] = std::move(mesh);
    meshes.unmeshed &= ~layer_bit(layer);
    meshes.meshing &= ~layer_bit(layer);
    meshes.made |= layer_bit(layer);
}

} // namespace weft::voxel::detail
