#pragma once

#include "lands.hpp"

#include <weft/voxel/mesh_stream.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <thread>
#include <tuple>

namespace lands {

/// The chunks that meet at the cell (0, 32, 0).
inline constexpr std::array<IVec3, 8> corner_chunks{
    {{-1, 0, -1}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 0}, {-1, 1, -1}, {0, 1, -1}, {-1, 1, 0}, {0, 1, 0}}};

/// A stream, and what a renderer would hold of it.
struct Viewer {
    using Key = std::tuple<int, int, int>;

    explicit Viewer(unsigned threads = 1, int radius = 2) : pool(threads), options{.radius = radius} {}

    /// Gives the chunks that were handed over, in order.
    std::vector<IVec3> update(const Voxels& voxels) {
        std::vector<IVec3> handed;
        stream.update(voxels, eye, options, [&](IVec3 chunk, const ChunkMesh& mesh) {
            handed.push_back(chunk);
            if (mesh.empty())
                EXPECT_EQ(meshes.erase({chunk.x, chunk.y, chunk.z}), 1) << "an empty mesh replaces nothing";
            else
                meshes[{chunk.x, chunk.y, chunk.z}] = mesh;
        });
        return handed;
    }

    std::vector<IVec3> finish(const Voxels& voxels) {
        options.wait = true;
        std::vector<IVec3> handed = update(voxels);
        options.wait = false;
        return handed;
    }

    /// Returns when a pool of two threads has run all that it was given.
    void drain() {
        const BackgroundJob last = pool.submit([] {});
        while (!last.done()) std::this_thread::yield();
    }

    [[nodiscard]] ChunkMesh mesh(IVec3 chunk) const {
        const auto found = meshes.find({chunk.x, chunk.y, chunk.z});
        return found == meshes.end() ? ChunkMesh() : found->second;
    }

    JobPool pool;
    MeshStream stream{pool};
    StreamOptions options;
    DVec3 eye{0.5, 40, 0.5};
    std::map<Key, ChunkMesh> meshes;
};

/// What a new stream makes of a world, from where `like` is.
inline std::map<Viewer::Key, ChunkMesh> rebuilt(const Voxels& voxels, const Viewer& like) {
    Viewer fresh(1, like.options.radius);
    fresh.eye = like.eye;
    fresh.finish(voxels);
    return fresh.meshes;
}

/// Keeps the one worker of a pool from every job that is given after this, for as long as it lives.
class BlockedWorker {
public:
    explicit BlockedWorker(JobPool& pool)
        : job_(pool.submit([this] {
              entered_ = true;
              released_.wait(false);
          })) {
        while (!entered_) std::this_thread::yield();
    }
    ~BlockedWorker() {
        released_ = true;
        released_.notify_all();
    }

private:
    std::atomic<bool> entered_ = false;
    std::atomic<bool> released_ = false;
    BackgroundJob job_;
};

} // namespace lands
