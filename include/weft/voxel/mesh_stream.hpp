#pragma once

#include <weft/core/job_pool.hpp>
#include <weft/voxel/mesher.hpp>
#include <weft/voxel/voxels.hpp>

#include <memory>
#include <optional>

namespace weft::voxel {

struct StreamOptions {
    static constexpr int max_radius = 64;

    int radius = 6; ///< In chunks, measured level from the eye's column. An update throws unless it is from 0 to 64.
    /// Of meshes handed over by one update. One mesh always is, and so are all those whose faces an edit has changed.
    std::size_t upload_bytes = std::size_t{1} << 20U;
    bool wait = false; ///< Whether the update finishes everything in the radius, as a screenshot needs.
};

struct StreamStats {
    std::size_t columns_wanted = 0;
    std::size_t columns_ready = 0; ///< Of those, whose meshes have all been handed over.
    std::size_t chunks_held = 0;   ///< With their blocks and light.
    std::size_t bytes = 0;         ///< Of those blocks and that light.
    float ready_distance = 0;      ///< In blocks, to the nearest column that is not ready.

    [[nodiscard]] float fraction() const {
        return columns_wanted == 0 ? 0 : static_cast<float>(columns_ready) / static_cast<float>(columns_wanted);
    }
};

/// Keeps the land around an eye lit and meshed, nearest first, on a job pool. It belongs to the view, and follows any
/// change of the blocks: an edit, a rewind or a load. It needs no GPU.
class MeshStream {
public:
    /// An empty mesh means that the chunk now shows nothing, or is out of range.
    using Receiver = FunctionRef<void(IVec3 chunk, const ChunkMesh& mesh)>;

    /// The pool must outlive it. With a pool of one thread, each update does a few milliseconds of the work itself.
    explicit MeshStream(JobPool& jobs);
    MeshStream(MeshStream&& other) noexcept;
    MeshStream& operator=(MeshStream&& other) noexcept;
    ~MeshStream();

    /// Call it once a frame. A mesh is never handed over after a newer one of its chunk. With nothing to do it costs
    /// O(1) and allocates nothing. A small edit within two columns of the eye shows in the same update. A coordinate of
    /// the eye that is NaN stays as it was. What the generator throws is thrown from here, after the update's other
    /// work, and that land is tried again later.
    void update(const Voxels& voxels, DVec3 eye, const StreamOptions& options, Receiver receive);

    /// Nothing where the land is not lit yet.
    [[nodiscard]] std::optional<Light> light_at(IVec3 cell) const;
    [[nodiscard]] StreamStats stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft::voxel
