#include "streamer.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace weft::voxel::detail {
namespace {

// What is done on the spot: edits within so many columns of the eye's, of so many chunks, lit by so many windows.
constexpr int near_columns = 2;
constexpr std::size_t most_near_chunks = 12;
constexpr int most_near_windows = 6;

/// The cells whose light a change of these can alter. Sky light falls any distance.
CellBox light_reach_of(const CellBox& changed, int height) {
    CellBox area = changed.grown(light_reach);
    area.first.y = 0;
    area.last.y = std::min(area.last.y, height - 1);
    return area;
}

int windows_over(const CellBox& area) {
    const auto along = [](int cells) { return (cells + LightWindow::widest - 1) / LightWindow::widest; };
    return along(area.size().x) * along(area.size().z);
}

/// Boxes that one window each can light, and that cover all that these changes reach. None if too many are needed.
std::optional<std::vector<CellBox>> plan_windows(std::span<const FetchedChunk> chunks, int height) {
    std::vector<CellBox> areas;
    for (const FetchedChunk& chunk : chunks) {
        if (chunk.changed.empty()) continue;
        CellBox area = light_reach_of(chunk.changed, height);
        std::erase_if(areas, [&](const CellBox& other) {
            if (windows_over(area.joined(other)) > windows_over(area) + windows_over(other)) return false;
            area = area.joined(other);
            return true;
        });
        areas.push_back(area);
    }

    std::vector<CellBox> windows;
    constexpr int side = LightWindow::widest;
    for (const CellBox& area : areas)
        for (int z = area.first.z; z <= area.last.z; z += side)
            for (int x = area.first.x; x <= area.last.x; x += side)
                windows.push_back(area.within({{x, 0, z}, {x + side - 1, height, z + side - 1}}));
    if (windows.size() > most_near_windows) return std::nullopt;
    return windows;
}

} // namespace

void Streamer::notice_changes(const Voxels& voxels) {
    near_edits_.clear();
    bool any = false;
    voxels.each_change(*world_, [&](IVec3 place) {
        any = true;
        StreamColumn* column = columns_.find({place.x, place.z});
        if (column == nullptr || !voxels.contains(place * chunk_side)) return;
        column->changed |= layer_bit(place.y);
        if (column->blocks.empty()) return;
        changes_wait_ = busy_ = true;
        const IVec2 offset = column->place - columns_.centre();
        if (std::max(std::abs(offset.x), std::abs(offset.y)) <= near_columns) near_edits_.push_back(place);
    });
    if (any) world_ = std::make_shared<const Voxels>(voxels.copy());
}

void Streamer::show_near_edits(MeshStream::Receiver receive) {
    if (near_edits_.empty() || near_edits_.size() > most_near_chunks) return;
    std::vector<FetchedChunk> chunks;
    for (const IVec3 place : near_edits_) {
        const ColumnBlocks& held = columns_[{place.x, place.z}].blocks;
        chunks.push_back(fetch_chunk(*world_, place, held[static_cast<std::size_t>(place.y)]));
    }
    const std::optional windows = plan_windows(chunks, world_->terrain().height);
    if (!windows) return;

    std::vector<IVec3> touched;
    for (const FetchedChunk& chunk : chunks) {
        take_blocks(chunk);
        columns_[{chunk.place.x, chunk.place.z}].changed &= ~layer_bit(chunk.place.y);
        if (!chunk.changed.empty()) list_readers(chunk.changed, touched);
    }
    for (const CellBox& window : *windows) relight_now(window, touched);
    remesh_now(std::move(touched), receive);
}

void Streamer::relight_now(const CellBox& area, std::vector<IVec3>& touched) {
    const auto take = [&](StreamColumn& column, std::vector<RelitChunk> relit) {
        if (!column.light.empty())
            for (const RelitChunk& chunk : relit) list_readers(chunk.changed, touched);
        take_light(column, std::move(relit));
    };
    // A job in flight has the old blocks. To start it again would be to lose it again at the next edit.
    area.each_column([&](IVec2 place) {
        StreamColumn* column = columns_.find(place);
        if (column == nullptr || std::exchange(column->light_job, 0) == 0) return;
        take(*column, LightInput(columns_, place).light(world_->types()));
        column->light_stale = false;
    });

    const auto blocks_at = [&](IVec2 place) {
        const StreamColumn* column = columns_.find(place);
        return column != nullptr ? std::span(column->blocks) : std::span<const Shared<Chunk>>();
    };
    LightWindow& window = LightWindow::of_this_thread();
    window.flood(area, blocks_at, world_->types());
    area.each_column([&](IVec2 place) {
        StreamColumn* column = columns_.find(place);
        if (column != nullptr && !column->light.empty()) take(*column, relight(window, place, column->light));
    });
}

void Streamer::remesh_now(std::vector<IVec3> touched, MeshStream::Receiver receive) {
    const auto column_at = [&](IVec3 chunk) -> StreamColumn& { return columns_[{chunk.x, chunk.z}]; };
    std::ranges::sort(touched, {}, [](IVec3 chunk) { return std::tuple(chunk.x, chunk.z, chunk.y); });
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    std::erase_if(touched, [&](IVec3 chunk) {
        bool lit = true;
        each_around({chunk.x, chunk.z}, [&](IVec2 place) { lit = lit && !columns_[place].light.empty(); });
        return !lit;
    });

    std::vector<ChunkMesh> meshes(touched.size());
    pool_->parallel_for(touched.size(), [&](std::size_t index) {
        mesh_chunk(neighbourhood_of(columns_, touched[index], ends_), world_->types(), meshes[index]);
    });
    for (std::size_t index = 0; index < touched.size(); ++index)
        take_mesh(column_at(touched[index]), static_cast<std::size_t>(touched[index].y), std::move(meshes[index]));

    // A chunk that a wave has changed cannot go ahead of its neighbours, and these cannot go ahead of it.
    const bool joins_wave = std::ranges::any_of(
        touched, [&](IVec3 chunk) { return (column_at(chunk).meshes->together & layer_bit(chunk.y)) != 0; });
    for (const IVec3 chunk : touched) {
        if (joins_wave)
            column_at(chunk).meshes->together |= layer_bit(chunk.y);
        else
            hand_over(column_at(chunk), static_cast<std::size_t>(chunk.y), receive);
    }
}

void Streamer::take_blocks(const FetchedChunk& fetched) {
    StreamColumn& column = columns_[{fetched.place.x, fetched.place.z}];
    column.blocks[static_cast<std::size_t>(fetched.place.y)] = fetched.blocks;
    column.fetching &= ~layer_bit(fetched.place.y);
    column.recount();
    if (!fetched.changed.empty()) outdate_meshes(fetched.changed);
}

void Streamer::begin_wave() {
    if (in_wave_ || error_ || !std::exchange(changes_wait_, false)) return;
    columns_.each([&](const StreamColumn& column) {
        if (column.changed != 0 && !column.blocks.empty()) to_fetch_.push_back(column.place);
    });
    in_wave_ = !to_fetch_.empty();
}

void Streamer::add_to_wave(const CellBox& changed) {
    changed.grown(light_reach).each_column([&](IVec2 place) {
        StreamColumn* column = columns_.find(place);
        if (column == nullptr || (column->light.empty() && column->light_job == 0)) return;
        column->light_stale = true;
        column->light_job = 0;
        each_around(place, [&](IVec2 other) {
            StreamColumn* reader = columns_.find(other);
            if (reader == nullptr || !reader->meshes) return;
            reader->meshes->settled = false;
            reader->meshes->in_wave = true;
        });
    });
    each_reader(changed, [](StreamColumn& reader, LayerMask layers) { reader.meshes->together |= layers; });
}

bool Streamer::end_wave(MeshStream::Receiver receive) {
    if (!in_wave_ || !to_fetch_.empty() || fetches_ != 0) return false;
    const auto holds_it_up = [](const StreamColumn* column) { return column->meshes->in_wave; };
    // Land that cannot be made must not hold back the rest for ever.
    if (!error_ && std::ranges::any_of(columns_.in_range(), holds_it_up)) return false;
    for (StreamColumn* column : columns_.in_range()) {
        ColumnMeshes& meshes = *column->meshes;
        each_layer(meshes.made & meshes.together, [&](std::size_t layer) { hand_over(*column, layer, receive); });
        meshes.together = 0;
        meshes.in_wave = false;
    }
    in_wave_ = false;
    return true;
}

void Streamer::each_reader(const CellBox& cells, FunctionRef<void(StreamColumn&, LayerMask)> visit) {
    const CellBox read = cells.grown(1);
    LayerMask layers = 0;
    const int top = std::min(read.last.y, world_->terrain().height - 1);
    for (int y = std::max(read.first.y, 0) / chunk_side; y <= top / chunk_side; ++y) layers |= layer_bit(y);
    read.each_column([&](IVec2 place) {
        if (StreamColumn* column = columns_.find(place); column != nullptr && column->meshes) visit(*column, layers);
    });
}

void Streamer::list_readers(const CellBox& cells, std::vector<IVec3>& chunks) {
    each_reader(cells, [&](const StreamColumn& column, LayerMask layers) {
        each_layer(layers, [&](std::size_t layer) { chunks.push_back(column.chunk(layer)); });
    });
}

void Streamer::outdate_meshes(const CellBox& cells) {
    each_reader(cells, [](StreamColumn& column, LayerMask layers) {
        column.meshes->unmeshed |= layers;
        column.meshes->meshing &= ~layers;
        column.meshes->settled = false;
    });
}

} // namespace weft::voxel::detail
