// The rules of docs/reference/voxel-meshing.md, one cell at a time. It shares no code with the engine's mesher.

#include "plain_mesher.hpp"

namespace mesh_test {
namespace {

struct Tangents {
    IVec3 u;
    IVec3 v;
};

Tangents tangents_of(Face face) {
    if (face == Face::West || face == Face::East) return {{0, 0, 1}, {0, 1, 0}};
    if (face == Face::Bottom || face == Face::Top) return {{1, 0, 0}, {0, 0, 1}};
    return {{1, 0, 0}, {0, 1, 0}};
}

bool is_prop(Look look) {
    return look == Look::Cross || look == Look::Post;
}

class PlainMesher {
public:
    PlainMesher(const Neighborhood& chunks, const BlockTypes& types, bool shaded) : shaded_(shaded) {
        cells_.reserve(34 * 34 * 34);
        for (int y = -1; y <= chunk_side; ++y) {
            for (int z = -1; z <= chunk_side; ++z) {
                for (int x = -1; x <= chunk_side; ++x) {
                    const std::size_t slot = Neighborhood::slot(chunk_of({x, y, z}));
                    const IVec3 within = within_chunk({x, y, z});
                    const Block block = chunks.blocks[slot]->get(within);
                    const BlockType& type = types[block];
                    cells_.push_back({block, &type, type.look, chunks.light[slot]->get(within)});
                }
            }
        }
    }

    [[nodiscard]] bool shows(IVec3 place, Face face) const {
        const Cell& own = at(place);
        if (own.look == Look::Empty) return false;
        if (is_prop(own.look)) return face == Face::North;
        if (face == Face::Top && is_surface(place)) return true;
        const Cell& front = at(place + normal_of(face));
        return front.look != Look::Opaque && front.block != own.block;
    }

    [[nodiscard]] std::size_t count() const {
        std::size_t found = 0;
        for (int cell = 0; cell < 32768; ++cell) {
            const IVec3 place{cell % 32, cell / 1024, cell / 32 % 32};
            if (at(place).look == Look::Empty) continue;
            for (const Face face : every_face) found += shows(place, face) ? 1U : 0U;
        }
        return found;
    }

    [[nodiscard]] Quad quad(IVec3 place, Face face) const {
        const Cell& own = at(place);
        Quad made{.x = static_cast<std::uint8_t>(place.x),
                  .y = static_cast<std::uint8_t>(place.y),
                  .z = static_cast<std::uint8_t>(place.z),
                  .face = face,
                  .tile = own.type->tiles[static_cast<std::size_t>(face)],
                  .light = {0xf0, 0xf0, 0xf0, 0xf0},
                  .look = own.look,
                  .glow = static_cast<std::uint8_t>(own.type->light)};
        if (own.type->sways) made.flags |= Quad::sways;
        if (is_surface(place)) made.flags |= Quad::surface;
        if (shaded_ && is_prop(own.look)) {
            made.light.fill(own.light.packed());
        } else if (shaded_) {
            const IVec3 front = place + normal_of(face);
            for (unsigned corner = 0; corner < 4; ++corner) shade(at(front).open() ? front : place, corner, made);
        }
        return made;
    }

private:
    struct Cell {
        Block block;
        const BlockType* type;
        Look look;
        Light light;

        [[nodiscard]] bool open() const { return look != Look::Opaque; }
    };

    [[nodiscard]] const Cell& at(IVec3 place) const {
        return cells_[static_cast<unsigned>(((place.y + 1) * 34 + place.z + 1) * 34 + place.x + 1)];
    }

    [[nodiscard]] bool is_surface(IVec3 place) const {
        return at(place).look == Look::Water && at(place + IVec3{0, 1, 0}).look != Look::Water;
    }

    void shade(IVec3 front, unsigned corner, Quad& quad) const {
        const Tangents along = tangents_of(quad.face);
        const IVec3 u = corner % 2 == 0 ? -along.u : along.u;
        const IVec3 v = corner / 2 == 0 ? -along.v : along.v;
        int seen = 0;
        int sky = 0;
        int block = 0;
        const auto look_into = [&](IVec3 place) {
            const Cell& cell = at(place);
            if (!cell.open()) return;
            ++seen;
            sky += cell.light.sky;
            block += cell.light.block;
        };
        look_into(front);
        look_into(front + u);
        look_into(front + v);
        if (seen > 1) look_into(front + u + v);
        const auto mean = [&](int total) { return (2 * total + seen) / (2 * seen); };
        quad.light[corner] = static_cast<std::uint8_t>(16 * mean(sky) + mean(block));
        quad.occlusion |= static_cast<std::uint8_t>((4 - seen) << 2 * corner);
    }

    std::vector<Cell> cells_;
    bool shaded_;
};

bool corners_agree(const Quad& quad, unsigned one, unsigned other) {
    return quad.light[one] == quad.light[other] && (quad.occlusion >> 2 * one & 3) == (quad.occlusion >> 2 * other & 3);
}

/// What is wrong with a quad as a whole, if anything.
const char* fault_of(const Quad& quad) {
    const Tangents along = tangents_of(quad.face);
    const IVec3 last = IVec3{quad.x, quad.y, quad.z} + along.u * (quad.width - 1) + along.v * (quad.height - 1);
    if (quad.width == 0 || quad.height == 0 || chunk_of(last) != IVec3{}) return "does not fit in the chunk";
    if (quad.width > 1 && !(corners_agree(quad, 0, 1) && corners_agree(quad, 2, 3))) return "is stretched along u";
    if (quad.height > 1 && !(corners_agree(quad, 0, 2) && corners_agree(quad, 1, 3))) return "is stretched along v";
    if (quad.width * quad.height > 1 && (is_prop(quad.look) || (quad.flags & Quad::sways) != 0)) return "is merged";
    return nullptr;
}

const std::vector<Quad>& list_of(Look look, const ChunkMesh& mesh) {
    if (is_prop(look)) return mesh.props;
    return look == Look::Opaque ? mesh.opaque : look == Look::Cutout ? mesh.cutout : mesh.water;
}

} // namespace

testing::AssertionResult matches_plain_mesher(const ChunkMesh& mesh, const Neighborhood& chunks,
                                              const BlockTypes& types, const MeshOptions& options) {
    const PlainMesher plain(chunks, types, options.shaded);
    std::vector<std::uint8_t> covered(chunk_volume * face_count);
    std::size_t count = 0;
    for (const std::vector<Quad>* list : {&mesh.opaque, &mesh.cutout, &mesh.water, &mesh.props}) {
        Face last_face = Face::West;
        for (const Quad& quad : *list) {
            const auto fail = [&] { return testing::AssertionFailure() << testing::PrintToString(quad) << ' '; };
            if (list != &list_of(quad.look, mesh) || quad.face < last_face) return fail() << "is out of place";
            if (const char* fault = fault_of(quad)) return fail() << fault;
            last_face = quad.face;
            const Tangents along = tangents_of(quad.face);
            for (int part = 0; part < quad.width * quad.height; ++part, ++count) {
                const IVec3 place =
                    IVec3{quad.x, quad.y, quad.z} + along.u * (part % quad.width) + along.v * (part / quad.width);
                if (!plain.shows(place, quad.face)) return fail() << "covers a hidden face";
                if (covered[index_of(place) * face_count + static_cast<std::size_t>(quad.face)]++ != 0)
                    return fail() << "covers a face again";
                const Quad wanted = plain.quad(place, quad.face);
                const Quad found{wanted.x,  wanted.y,   wanted.z,       quad.face, 1,         1,
                                 quad.tile, quad.light, quad.occlusion, quad.look, quad.glow, quad.flags};
                if (found != wanted) return fail() << "covers " << testing::PrintToString(wanted);
            }
        }
    }
    if (const std::size_t wanted = plain.count(); count != wanted)
        return testing::AssertionFailure() << count << " faces are covered, of " << wanted;
    return testing::AssertionSuccess();
}

} // namespace mesh_test
