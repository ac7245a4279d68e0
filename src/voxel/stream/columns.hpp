#pragma once

#include "../light/relight.hpp"

#include <weft/voxel/mesh_stream.hpp>

#include <bit>
#include <unordered_map>

namespace weft::voxel::detail {

/// A bit for each chunk of a column, lowest first.
using LayerMask = std::uint32_t;
/// Names a job, or none if 0. A result is taken in only if its column still waits for that job.
using StreamTicket = std::uint64_t;

[[nodiscard]] constexpr LayerMask layer_bit(std::integral auto layer) {
    return LayerMask{1} << layer;
}

template <class Visit>
void each_layer(LayerMask layers, const Visit& visit) {
    for (; layers != 0; layers &= layers - 1) visit(static_cast<std::size_t>(std::countr_zero(layers)));
}

/// Visits a column's place and the eight around it.
template <class Visit>
void each_around(IVec2 place, const Visit& visit) {
    for (int z = -1; z <= 1; ++z)
        for (int x = -1; x <= 1; ++x) visit(place + IVec2{x, z});
}

/// How far a column in range has come. A chunk goes from `unmeshed` through `meshing` and `made` to the receiver.
struct ColumnMeshes {
    LayerMask unmeshed = 0;
    LayerMask meshing = 0; ///< By `job`. A change clears a chunk's bit, and so disowns that mesh.
    LayerMask made = 0;
    LayerMask awaited = 0;  ///< Has never been handed over.
    LayerMask shown = 0;    ///< The receiver has a mesh that is not empty.
    LayerMask together = 0; ///< The wave has changed its faces, so it waits for the rest of the wave.
    StreamTicket job = 0;
    std::vector<ChunkMesh> waiting; ///< By layer, where `made`.
    bool settled = false;           ///< It needs no job, and nor does the light around it.
    bool in_wave = false;
};

/// Light is of the blocks held here, which may lag behind the world's. A column with light has blocks in the eight
/// around it, and one with meshes has light in them.
struct StreamColumn {
    IVec2 place;

    ColumnBlocks blocks;
    LayerMask changed = 0;  ///< May differ from the world's.
    LayerMask fetching = 0; ///< By `block_job`, when that is not the first load.
    StreamTicket block_job = 0;

    ColumnLight light;
    bool light_stale = true;
    StreamTicket light_job = 0;

    std::optional<ColumnMeshes> meshes; ///< While it is in range.

    std::uint64_t failed_in = 0; ///< The update in which a job threw, and in which it is not tried again.
    std::size_t bytes = 0;

    [[nodiscard]] IVec3 chunk(std::size_t layer) const { return {place.x, static_cast<int>(layer), place.y}; }
    void recount();
};

/// The columns around an eye: those in range, and the two rings that their light and its blocks need.
class StreamColumns {
public:
    [[nodiscard]] StreamColumn* find(IVec2 place);
    [[nodiscard]] const StreamColumn* find(IVec2 place) const;
    /// Adds it if need be. It stays at this address until it is out of range.
    [[nodiscard]] StreamColumn& operator[](IVec2 place);

    template <class Visit>
    void each(const Visit& visit) {
        for (auto& [key, column] : columns_) visit(column);
    }
    /// Those with `meshes`, nearest first.
    [[nodiscard]] std::span<StreamColumn* const> in_range() const { return in_range_; }
    [[nodiscard]] IVec2 centre() const { return centre_; }
    [[nodiscard]] LayerMask all_layers() const { return all_layers_; }

    /// Forgets every column, for a world of this height.
    void restart(int height);
    /// Whether that changes anything.
    bool centre_on(IVec2 centre, int radius);
    /// Hands over as empty what has been forgotten.
    void report_gone(MeshStream::Receiver receive);

    /// Brings up to date what `stats` reads.
    void take_stock();
    [[nodiscard]] StreamStats stats(DVec3 eye) const;

private:
    void lay_out_disc();
    void hide(StreamColumn& column);

    std::unordered_map<std::uint64_t, StreamColumn> columns_;
    std::vector<StreamColumn*> in_range_;
    std::vector<IVec3> gone_;
    IVec2 centre_;
    int radius_ = -1;
    LayerMask all_layers_ = 0;
    std::vector<IVec2> disc_; ///< The offsets within the radius, nearest first.
    std::vector<IVec2> rim_;  ///< And those just beyond it.
    StreamStats stock_;
    std::vector<IVec2> frontier_; ///< The columns that could be the nearest that is not ready.
};

} // namespace weft::voxel::detail
