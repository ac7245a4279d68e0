#pragma once

#include "../space.hpp"
#include "quad_store.hpp"

#include <weft/gpu/buffer.hpp>

#include <array>
#include <map>
#include <vector>

namespace weft::detail::draw3d {

/// The lists of a chunk's mesh, in the order in which they are drawn.
enum class BlockLayer : std::uint8_t { Opaque, Cutout, Props, Water };

inline constexpr std::size_t block_layer_count = 4;

/// One chunk's quads on the GPU.
struct StoredChunk {
    /// Props have two groups, crosses and then posts, where the other layers have one for each `Face`.
    static constexpr unsigned post_group = 1;

    IVec3 place;
    QuadStore::Lease lease;
    /// Where the quads of each group of each layer begin, and last where they all end.
    std::array<std::uint32_t, block_layer_count * voxel::face_count + 1> starts{};
    Box bounds; ///< Around its quads, from its lowest corner.
};

/// Every chunk that has something to show.
class ChunkMeshes {
public:
    explicit ChunkMeshes(const gpu::Device& device) : store_(device), indices_(device) {}

    /// An empty mesh removes the chunk.
    void set(IVec3 place, const voxel::ChunkMesh& mesh);

    [[nodiscard]] std::span<const StoredChunk> all() const { return chunks_; }
    /// Six for each quad of the largest chunk, of vertices that are numbered four to a quad.
    [[nodiscard]] const gpu::IndexBuffer& indices() const { return indices_; }
    [[nodiscard]] std::size_t bytes() const { return store_.bytes(); }
    /// Whether any block has been without a type.
    [[nodiscard]] bool met_unknown_block() const { return met_unknown_block_; }

private:
    void remove(IVec3 place);
    void make_indices_for(std::size_t quads);

    QuadStore store_;
    gpu::IndexBuffer indices_;
    std::vector<StoredChunk> chunks_;
    std::map<std::array<int, 3>, std::size_t> numbers_; ///< In `chunks_`, by place.
    std::vector<voxel::Quad> joined_;
    bool met_unknown_block_ = false;
};

} // namespace weft::detail::draw3d
