#include <weft/voxel/mesher.hpp>

#include "quad_writer.hpp"

#include <algorithm>
#include <memory>

namespace weft::voxel {
namespace meshing {
namespace {

/// Too much for a stack, so each thread that meshes keeps one.
struct Workspace {
    CellMasks cells;
    FaceMasks faces;
    Shades shades;
    std::array<BitCube, 2> seams;
    std::array<BitCube, 3> turned;
    Rectangles rectangles;
    QuadWriter writer;
};

/// Whether the palettes alone prove that nothing shows, as in the sky, deep in rock or deep in the sea.
bool shows_nothing(const Neighborhood& chunks, const BlockTypes& types) {
    const std::span<const Block> own = chunks.blocks[Neighborhood::slot({})]->palette();
    const auto all_look = [&](Look look) {
        return std::ranges::all_of(own, [&](Block block) { return types[block].look == look; });
    };
    if (all_look(Look::Empty)) return true;
    const bool water = own.size() == 1 && all_look(Look::Water);
    if (!water && !all_look(Look::Opaque)) return false;
    return std::ranges::all_of(all_faces, [&](Face face) {
        return std::ranges::all_of(chunks.blocks[Neighborhood::slot(normal_of(face))]->palette(), [&](Block block) {
            return block == own[0] || (types[block].look == Look::Opaque && !(water && face == Face::Top));
        });
    });
}

void add_sides(Workspace& work, bool shaded, ChunkMesh& mesh) {
    std::array<const BitCube*, 2> seams{};
    for (const Face face : all_faces) {
        const Axis normal = axis_of(face);
        // Without shading, opposite sides have the same seams.
        if (shaded || static_cast<unsigned>(face) % 2 == 0) seams = {};
        if (!work.faces.any[face]) continue;
        for (std::size_t way = 0; way < 2 && seams[way] == nullptr; ++way) {
            const Axis along = way == 0 ? bit_axis(normal) : line_axis(normal);
            const BitCube& changes = work.cells.changes[along];
            if (shaded) add_uneven(work.shades, face, along, changes, work.seams[way]);
            seams[way] = turn(shaded ? work.seams[way] : changes, normal, work.turned[way]);
        }
        merge_faces(*turn(work.faces.shown[face], normal, work.turned[2]), *seams[0], *seams[1], work.rectangles);
        work.writer.add_faces(face, work.rectangles, mesh);
    }
}

} // namespace
} // namespace meshing

void mesh_chunk(const Neighborhood& chunks, const BlockTypes& types, ChunkMesh& mesh, const MeshOptions& options) {
    for (std::vector<Quad>* list : {&mesh.opaque, &mesh.cutout, &mesh.water, &mesh.props}) list->clear();
    if (meshing::shows_nothing(chunks, types)) return;

    thread_local const auto workspace = std::make_unique<meshing::Workspace>();
    meshing::Workspace& work = *workspace;
    const Chunk& middle = *chunks.blocks[Neighborhood::slot({})];
    meshing::read_cells(middle, types, work.cells);
    meshing::read_border(chunks, types, options.shaded, work.cells);
    meshing::find_faces(chunks, work.cells, work.faces);
    if (options.shaded) meshing::read_shades(chunks, work.cells, work.faces, work.shades);

    const auto has = [&](std::uint8_t trait) { return (work.cells.present & trait) != 0; };
    work.writer.chunk = &middle;
    work.writer.surface = has(meshing::trait::water) ? &work.faces.surface : nullptr;
    work.writer.shades = options.shaded ? &work.shades : nullptr;
    work.writer.all_opaque = !has(meshing::trait::clear);
    work.writer.read_styles(types);
    meshing::add_sides(work, options.shaded, mesh);
    if (has(meshing::trait::prop)) work.writer.add_props(work.cells.props, mesh);
}

} // namespace weft::voxel
