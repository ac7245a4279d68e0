#include <weft/voxel/mesh_stream.hpp>

#include "streamer.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

namespace weft::voxel {
namespace detail {
namespace {

/// After this, an update on a pool with no workers starts no further job.
constexpr std::chrono::milliseconds time_without_workers{3};

std::size_t bytes_of_mesh(const ChunkMesh& mesh) {
    return (mesh.opaque.size() + mesh.cutout.size() + mesh.water.size() + mesh.props.size()) * sizeof(Quad);
}

double eye_within_world(double eye, double last) {
    return std::isnan(eye) ? last : std::clamp<double>(eye, -max_cell, max_cell);
}

} // namespace

void Streamer::update(const Voxels& voxels, DVec3 eye, const StreamOptions& options, MeshStream::Receiver receive) {
    if (options.radius < 0 || options.radius > StreamOptions::max_radius)
        throw Error(
            concat("a MeshStream's radius is from 0 to ", StreamOptions::max_radius, " chunks, not ", options.radius));
    eye_ = {eye_within_world(eye.x, eye_.x), 0, eye_within_world(eye.z, eye_.z)};
    if (world_ == nullptr || !voxels.same_land(*world_)) begin_world(voxels);
    if (columns_.centre_on(column_of(floor_to_int(eye_)), options.radius)) busy_ = true;
    notice_changes(voxels);
    if (!busy_) return;

    ++updates_;
    columns_.report_gone(receive);
    tasks_.collect();
    show_near_edits(receive);
    work(options, receive);
    columns_.take_stock();
    busy_ = has_work();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

std::optional<Light> Streamer::light_at(IVec3 cell) const {
    const StreamColumn* column = columns_.find(column_of(cell));
    // Out of range, nothing may ever bring stale light up to date.
    if (column == nullptr || column->light.empty() || (column->light_stale && !column->meshes)) return std::nullopt;
    if (cell.y < 0) return Light{};
    const auto layer = static_cast<std::size_t>(chunk_of(cell).y);
    return layer < column->light.size() ? column->light[layer]->get(within_chunk(cell)) : Light{.sky = max_light};
}

void Streamer::begin_world(const Voxels& voxels) {
    world_ = std::make_shared<const Voxels>(voxels.copy());
    ends_.floor = Chunk(typeless_block(voxels.types()));
    columns_.restart(voxels.terrain().height);
    to_fetch_.clear();
}

void Streamer::work(const StreamOptions& options, MeshStream::Receiver receive) {
    const auto deadline = std::chrono::steady_clock::now() + time_without_workers;
    const std::size_t budget = options.wait ? std::numeric_limits<std::size_t>::max() : options.upload_bytes;
    while (true) {
        begin_wave();
        start_jobs();
        if (end_wave(receive)) continue;
        if (tasks_.empty()) break;
        if (options.wait) {
            hand_over_nearest(budget, receive);
            tasks_.help();
        } else if (pool_->threads() > 1 || std::chrono::steady_clock::now() > deadline) {
            break;
        }
        tasks_.collect();
    }
    hand_over_nearest(budget, receive);
}

void Streamer::hand_over(StreamColumn& column, std::size_t layer, MeshStream::Receiver receive) {
    ColumnMeshes& meshes = *column.meshes;
    const LayerMask bit = layer_bit(layer);
    const ChunkMesh& mesh = meshes.waiting[layer];
    // Noted first and last, so that nothing is lost if the receiver throws.
    if (!mesh.empty()) meshes.shown |= bit;
    if ((meshes.shown & bit) != 0) receive(column.chunk(layer), mesh);
    if (mesh.empty()) meshes.shown &= ~bit;
    meshes.waiting[layer] = ChunkMesh();
    meshes.made &= ~bit;
    meshes.awaited &= ~bit;
    if (meshes.made == 0) meshes.waiting = std::vector<ChunkMesh>();
}

void Streamer::hand_over_nearest(std::size_t budget, MeshStream::Receiver receive) {
    std::size_t spent = 0;
    for (StreamColumn* column : columns_.in_range()) {
        for (LayerMask left = column->meshes->made & ~column->meshes->together; left != 0; left &= left - 1) {
            const auto layer = static_cast<std::size_t>(std::countr_zero(left));
            const std::size_t bytes = bytes_of_mesh(column->meshes->waiting[layer]);
            if (spent != 0 && bytes != 0 && spent + bytes > budget) return;
            spent += bytes;
            hand_over(*column, layer, receive);
        }
    }
}

bool Streamer::has_work() const {
    return !tasks_.empty() || changes_wait_ || in_wave_ ||
           std::ranges::any_of(columns_.in_range(), [](const StreamColumn* column) {
               return !column->meshes->settled || column->meshes->made != 0;
           });
}

} // namespace detail

struct MeshStream::State : detail::Streamer {
    using Streamer::Streamer;
};

MeshStream::MeshStream(JobPool& jobs) : state_(std::make_unique<State>(jobs)) {}
MeshStream::MeshStream(MeshStream&& other) noexcept = default;
MeshStream& MeshStream::operator=(MeshStream&& other) noexcept = default;
MeshStream::~MeshStream() = default;

void MeshStream::update(const Voxels& voxels, DVec3 eye, const StreamOptions& options, Receiver receive) {
    state_->update(voxels, eye, options, receive);
}

std::optional<Light> MeshStream::light_at(IVec3 cell) const {
    return state_->light_at(cell);
}

StreamStats MeshStream::stats() const {
    return state_->stats();
}

} // namespace weft::voxel
