#pragma once

#include <weft/core/shared.hpp>
#include <weft/voxel/light.hpp>

#include <array>
#include <vector>

namespace weft::voxel {

/// A chunk and the 26 around it, which is all that its mesh depends on. It shares them, so a job may keep it.
struct Neighborhood {
    std::array<Shared<Chunk>, 27> blocks;
    std::array<Shared<ChunkLight>, 27> light;

    /// Of the chunk that is -1, 0 or 1 from the middle on each axis.
    [[nodiscard]] static constexpr std::size_t slot(IVec3 offset) {
        return static_cast<unsigned>(13 + offset.x + offset.z * 3 + offset.y * 9);
    }
};

/// A rectangle of like faces. It spans the two axes that it does not face along, u and then v: z and y for `West` and
/// `East`, x and z for `Bottom` and `Top`, and x and y for `North` and `South`. Its corners are in the order (0, 0),
/// (1, 0), (0, 1), (1, 1) along those.
struct Quad {
    std::uint8_t x = 0; ///< Of its lowest cell, within the chunk.
    std::uint8_t y = 0;
    std::uint8_t z = 0;
    Face face = Face::West;
    std::uint8_t width = 1; ///< In cells, along u.
    std::uint8_t height = 1;
    std::uint16_t tile = 0;
    /// At each corner, `Light::packed` of the mean of the open cells that meet there, in front of the face.
    std::array<std::uint8_t, 4> light{};
    /// Two bits a corner, lowest first: from 0, in the open, to 3, in a nook of opaque blocks.
    std::uint8_t occlusion = 0;
    Look look = Look::Opaque; ///< A `Cross` or a `Post` is one quad for its whole cell, with its `North` tile.
    std::uint8_t glow = 0;    ///< The light that its block gives off.
    std::uint8_t flags = 0;

    static constexpr std::uint8_t sways = 1;
    static constexpr std::uint8_t surface = 2; ///< Water with no water above it.

    friend constexpr bool operator==(const Quad&, const Quad&) = default;
};

/// What shows of a chunk, by the pass that draws it. Each list is in order of `Face`.
struct ChunkMesh {
    std::vector<Quad> opaque;
    std::vector<Quad> cutout;
    std::vector<Quad> water;
    std::vector<Quad> props; ///< Crosses and posts.

    [[nodiscard]] bool empty() const { return opaque.empty() && cutout.empty() && water.empty() && props.empty(); }
    friend bool operator==(const ChunkMesh&, const ChunkMesh&) = default;
};

struct MeshOptions {
    /// Ambient occlusion and smooth light. Without, the light is not read and every quad is in full sky light.
    bool shaded = true;
};

/// Replaces `mesh`, keeping its memory, by the middle chunk's faces, merged wherever that changes no pixel.
/// A pure function, safe on any thread.
void mesh_chunk(const Neighborhood& chunks, const BlockTypes& types, ChunkMesh& mesh, const MeshOptions& options = {});

} // namespace weft::voxel
