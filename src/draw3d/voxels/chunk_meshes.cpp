#include "chunk_meshes.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail::draw3d {
namespace {

using voxel::Face, voxel::Quad;

/// A cross becomes its two planes, and a post its sides and top. `face` tells the vertex stage which each is.
void append_parts(std::vector<Quad>& quads, Quad prop) {
    constexpr std::array faces{Face::North, Face::South, Face::West, Face::East, Face::Top};
    for (const Face face : std::span(faces).first(prop.look == voxel::Look::Cross ? 2 : faces.size())) {
        prop.face = face;
        quads.push_back(prop);
    }
}

Box bounds_of_quads(std::span<const Quad> quads) {
    IVec3 low{voxel::chunk_side, voxel::chunk_side, voxel::chunk_side};
    IVec3 high;
    for (const Quad& quad : quads) {
        const IVec3 size = quad.face <= Face::East  ? IVec3{1, quad.height, quad.width}
                           : quad.face <= Face::Top ? IVec3{quad.width, 1, quad.height}
                                                    : IVec3{quad.width, quad.height, 1};
        low = {std::min<int>(low.x, quad.x), std::min<int>(low.y, quad.y), std::min<int>(low.z, quad.z)};
        high = {std::max(high.x, quad.x + size.x), std::max(high.y, quad.y + size.y),
                std::max(high.z, quad.z + size.z)};
    }
    constexpr Vec3 sway{0.25F, 0.25F, 0.25F};
    return {to_vec3(low + high) / 2, to_vec3(high - low) / 2 + sway};
}

} // namespace

void ChunkMeshes::set(IVec3 place, const voxel::ChunkMesh& mesh) {
    remove(place);
    if (mesh.empty()) return;

    StoredChunk chunk{.place = place};
    joined_.clear();
    std::size_t ended = 0;
    for (const std::vector<Quad>* quads : {&mesh.opaque, &mesh.cutout, &mesh.props, &mesh.water}) {
        auto next = quads->begin();
        for (unsigned group = 0; group < voxel::face_count; ++group) {
            if (quads != &mesh.props) {
                for (; next != quads->end() && next->face == static_cast<Face>(group); ++next) joined_.push_back(*next);
            } else if (group <= StoredChunk::post_group) {
                for (const Quad& prop : mesh.props)
                    if ((prop.look == voxel::Look::Post) == (group == StoredChunk::post_group))
                        append_parts(joined_, prop);
            }
            chunk.starts[++ended] = static_cast<std::uint32_t>(joined_.size());
        }
    }
    met_unknown_block_ |= std::ranges::count(mesh.opaque, voxel::BlockTypes::missing_tile, &Quad::tile) > 0;
    chunk.bounds = bounds_of_quads(joined_);
    make_indices_for(joined_.size());
    chunk.lease = store_.add(joined_);
    numbers_[{place.x, place.y, place.z}] = chunks_.size();
    chunks_.push_back(chunk);
}

void ChunkMeshes::remove(IVec3 place) {
    const auto found = numbers_.find({place.x, place.y, place.z});
    if (found == numbers_.end()) return;
    StoredChunk& chunk = chunks_[found->second];
    store_.remove(chunk.lease);
    chunk = chunks_.back();
    numbers_[{chunk.place.x, chunk.place.y, chunk.place.z}] = found->second;
    chunks_.pop_back();
    numbers_.erase(found);
}

void ChunkMeshes::make_indices_for(std::size_t quads) {
    if (indices_.size() >= quads * 6) return;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < std::bit_ceil(quads) * 4; first += 4)
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) indices.push_back(first + corner);
    indices_.set(indices);
}

} // namespace weft::detail::draw3d
