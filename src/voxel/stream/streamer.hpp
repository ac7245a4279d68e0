#pragma once

// Only the thread that calls `update` touches any of this. A job owns its inputs and returns its result.
//
// A change of the blocks comes in by one of two ways. A small one near the eye is lit and meshed on the spot. The rest
// wait for a wave, which fetches them, relights and remeshes by jobs, and hands over the changed faces all at once. No
// wave begins until the last has ended, so blocks that change on every tick cannot keep a job from ever counting.

#include "inputs.hpp"
#include "tasks.hpp"

namespace weft::voxel::detail {

class Streamer {
public:
    explicit Streamer(JobPool& pool) : pool_(&pool), tasks_(pool) {}

    void update(const Voxels& voxels, DVec3 eye, const StreamOptions& options, MeshStream::Receiver receive);
    [[nodiscard]] std::optional<Light> light_at(IVec3 cell) const;
    [[nodiscard]] StreamStats stats() const { return columns_.stats(eye_); }

private:
    // mesh_stream.cpp: the order of an update, and handing over.
    void begin_world(const Voxels& voxels);
    void work(const StreamOptions& options, MeshStream::Receiver receive);
    void hand_over(StreamColumn& column, std::size_t layer, MeshStream::Receiver receive);
    void hand_over_nearest(std::size_t budget, MeshStream::Receiver receive);
    [[nodiscard]] bool has_work() const;

    // schedule.cpp: which jobs to start, and what becomes of their results.
    void start_jobs();
    void advance(StreamColumn& column);
    /// Each says whether the column has that, and otherwise starts what it can towards it.
    bool want_light(StreamColumn& column);
    bool want_blocks(StreamColumn& column);
    [[nodiscard]] bool may_start(const StreamColumn& column) const;
    void start_fetch(StreamColumn& column);
    void start_meshing(StreamColumn& column);
    void fail(StreamColumn& column, const std::exception_ptr& error);
    void take_light(StreamColumn& column, std::vector<RelitChunk> relit);
    static void take_mesh(StreamColumn& column, std::size_t layer, ChunkMesh mesh);

    // changes.cpp: following the world.
    void notice_changes(const Voxels& voxels);
    void show_near_edits(MeshStream::Receiver receive);
    void relight_now(const CellBox& area, std::vector<IVec3>& touched);
    void remesh_now(std::vector<IVec3> touched, MeshStream::Receiver receive);
    void take_blocks(const FetchedChunk& fetched);
    void add_to_wave(const CellBox& changed);
    void begin_wave();
    /// Whether it did.
    bool end_wave(MeshStream::Receiver receive);
    /// Visits each chunk in range whose mesh reads one of these cells.
    void each_reader(const CellBox& cells, FunctionRef<void(StreamColumn&, LayerMask)> visit);
    void list_readers(const CellBox& cells, std::vector<IVec3>& chunks);
    void outdate_meshes(const CellBox& cells);

    JobPool* pool_;
    std::shared_ptr<const Voxels> world_;
    WorldEnds ends_;
    StreamColumns columns_;
    DVec3 eye_;
    bool busy_ = false;
    std::uint64_t updates_ = 0;
    StreamTicket tickets_ = 0;
    std::exception_ptr error_; ///< The first of this update.

    std::vector<IVec3> near_edits_;
    bool changes_wait_ = false; ///< Some column may have `changed` chunks.
    bool in_wave_ = false;
    std::vector<IVec2> to_fetch_;
    std::size_t fetches_ = 0; ///< In flight.

    StreamTasks tasks_;
};

} // namespace weft::voxel::detail
