#pragma once

#include "rectangles.hpp"
#include "shades.hpp"

namespace weft::voxel::meshing {

/// What the quads of one entry of the palette have in common.
struct QuadStyle {
    Quad quad;
    ByFace<std::uint16_t> tiles;
    std::vector<Quad>* list = nullptr;
};

/// Turns masks into a mesh's quads.
class QuadWriter {
public:
    /// `shades` is null for an unshaded mesh. `styles` is working memory.
    QuadWriter(const Chunk& chunk, const BlockTypes& types, const BitCube& surface, const Shades* shades,
               std::vector<QuadStyle>& styles, ChunkMesh& mesh);

    void add_faces(Face face, const Rectangles& rectangles) const;
    void add_props(const BitCube& props) const;

private:
    template <Axis Normal, bool Shaded>
    void add_rectangles(Face face, const Rectangles& rectangles) const;

    PackedCells cells_;
    const QuadStyle* styles_;
    const BitCube* surface_;
    const Shades* shades_;
};

} // namespace weft::voxel::meshing
