#include "quad_writer.hpp"

#include <cstring>

namespace weft::voxel::meshing {
namespace {

constexpr std::uint8_t full_sky = Light{.sky = max_light}.packed();

/// From the sum of four shades, `Light::packed` of the mean of those that are open, with halves rounded up.
constexpr auto mean_light = [] {
    std::array<std::uint8_t, 4 * opaque_shade> means{};
    std::uint8_t* const table = means.data();
    for (unsigned open = 1; open <= 4; ++open)
        for (unsigned sky = 0; sky <= open * max_light; ++sky)
            for (unsigned block = 0; block <= open * max_light; ++block)
                table[(4 - open) << opaque_shift | sky << sky_shift | block] =
                    static_cast<std::uint8_t>((sky + open / 2) / open << 4U | (block + open / 2) / open);
    return means;
}();

constexpr std::ptrdiff_t shade_step(Axis axis) {
    return axis == Axis::X ? 1 : static_cast<std::ptrdiff_t>(axis == Axis::Z ? padded_side : padded_row_count);
}

const Shade* shade_at(const Shades& shades, std::size_t x, std::size_t y, std::size_t z) {
    return &shades.cells[((y + 1) * padded_side + z + 1) * padded_side + x + 1];
}

/// Works on all four corners at once, in 16 bits each.
template <Axis Normal>
[[gnu::always_inline]] inline void shade_corners(const Shade* front, Quad& quad) {
    constexpr std::ptrdiff_t u = shade_step(Normal == Axis::X ? Axis::Z : Axis::X);
    constexpr std::ptrdiff_t v = shade_step(Normal == Axis::Y ? Axis::Z : Axis::Y);
    constexpr std::uint64_t each = 0x0001'0001'0001'0001U;
    const auto at = [&](std::ptrdiff_t step) { return std::uint64_t{front[step]}; };
    const std::uint64_t along_u = (at(-u) | at(u) << 16U) * 0x1'0000'0001U;
    const std::uint64_t along_v = (at(-v) | at(v) << 32U) * 0x1'0001U;
    const std::uint64_t across = at(-u - v) | at(u - v) << 16U | at(v - u) << 32U | at(u + v) << 48U;
    // Between two opaque blocks the diagonal cell is out of sight, and counts as opaque.
    const std::uint64_t shut = along_u & along_v & each * opaque_shade;
    const std::uint64_t sums = at(0) * each + along_u + along_v + ((across & ~(shut - (shut >> opaque_shift))) | shut);

    for (std::size_t corner = 0; corner < 4; ++corner) quad.light[corner] = mean_light[sums >> 16 * corner & 0xffffU];
    // The product gathers each corner's two bits in the top byte.
    quad.occlusion = static_cast<std::uint8_t>((sums >> opaque_shift & each * 3) * 0x0100'0400'1000'4000U >> 56U);
}

/// Calls `visit(index)` for each set bit, in order, with one branch that is hard to predict in all.
template <class Visit>
[[gnu::always_inline]] inline void each_bit(const BitCube& cube, Visit visit) {
    constexpr std::size_t word_count = row_count / 2;
    std::array<std::uint64_t, word_count + 2> words;
    std::array<std::uint16_t, word_count + 1> firsts;
    std::size_t count = 0;
    for (std::size_t word = 0; word < word_count; ++word) {
        std::memcpy(&words[count], &cube[2 * word], sizeof(std::uint64_t));
        firsts[count] = static_cast<std::uint16_t>(64 * word);
        count += (cube[2 * word] | cube[2 * word + 1]) != 0 ? 1U : 0U;
    }
    words[count] = 0;
    std::size_t word = 0;
    for (std::uint64_t left = words[0]; left != 0;) {
        const std::size_t index = firsts[word] + static_cast<std::size_t>(std::countr_zero(left));
        left &= left - 1;
        const std::uint64_t done = left == 0 ? 1 : 0;
        left |= words[word + 1] & (0 - done);
        word += done;
        visit(index);
    }
}

std::vector<Quad>& list_for(Look look, ChunkMesh& mesh) {
    switch (look) {
    case Look::Opaque: return mesh.opaque;
    case Look::Cutout: return mesh.cutout;
    case Look::Water: return mesh.water;
    default: return mesh.props;
    }
}

Quad& start_quad(const QuadStyle& style, Face face, std::size_t x, std::size_t y, std::size_t z) {
    style.list->push_back(style.quad);
    Quad& quad = style.list->back();
    quad.x = static_cast<std::uint8_t>(x);
    quad.y = static_cast<std::uint8_t>(y);
    quad.z = static_cast<std::uint8_t>(z);
    quad.face = face;
    quad.tile = style.tiles[face];
    return quad;
}

} // namespace

QuadWriter::QuadWriter(const Chunk& chunk, const BlockTypes& types, const BitCube& surface, const Shades* shades,
                       std::vector<QuadStyle>& styles, ChunkMesh& mesh)
    : cells_(chunk), surface_(&surface), shades_(shades) {
    styles.clear();
    for (const Block block : chunk.palette()) {
        const BlockType& type = types[block];
        styles.push_back({{.light = {full_sky, full_sky, full_sky, full_sky},
                           .look = type.look,
                           .glow = static_cast<std::uint8_t>(type.light),
                           .flags = type.sways ? Quad::sways : std::uint8_t{0}},
                          {type.tiles},
                          &list_for(type.look, mesh)});
    }
    styles_ = styles.data();
}

template <Axis Normal, bool Shaded>
void QuadWriter::add_rectangles(Face face, const Rectangles& rectangles) const {
    const std::ptrdiff_t ahead = (static_cast<unsigned>(face) % 2 == 0 ? -1 : 1) * shade_step(Normal);
    // A copy, since each byte of a quad that is written could otherwise be part of this.
    each_bit(rectangles.origins, [&, *this](std::size_t index) {
        const std::size_t bit = index % side;
        const std::size_t layer = index / side % side;
        const std::size_t line = index / row_count;
        const int bits = 1 + std::countr_one(std::uint64_t{rectangles.links[index / side]} >> bit);
        const int lines = 1 + std::countr_one(std::uint64_t{rectangles.continued[bit * side + layer]} >> (line + 1));
        const std::size_t x = Normal == Axis::X ? layer : bit;
        const std::size_t y = Normal == Axis::X ? bit : Normal == Axis::Y ? layer : line;
        const std::size_t z = Normal == Axis::Z ? layer : line;

        const QuadStyle& style = styles_[cells_[(y * side + z) * side + x]];
        Quad& quad = start_quad(style, face, x, y, z);
        quad.width = static_cast<std::uint8_t>(Normal == Axis::X ? lines : bits);
        quad.height = static_cast<std::uint8_t>(Normal == Axis::X ? bits : lines);
        if (style.quad.look == Look::Water && ((*surface_)[y * side + z] >> x & 1U) != 0) quad.flags |= Quad::surface;
        if constexpr (Shaded) {
            const Shade* const own = shade_at(*shades_, x, y, z);
            // Only water's surface shows behind an opaque block, and the gap over it is in its own cell.
            const bool covered = Normal == Axis::Y && own[ahead] == opaque_shade;
            shade_corners<Normal>(covered ? own : own + ahead, quad);
        }
    });
}

void QuadWriter::add_faces(Face face, const Rectangles& rectangles) const {
    static constexpr std::array<std::array<void (QuadWriter::*)(Face, const Rectangles&) const, 2>, 3> writers{
        {{&QuadWriter::add_rectangles<Axis::X, false>, &QuadWriter::add_rectangles<Axis::X, true>},
         {&QuadWriter::add_rectangles<Axis::Y, false>, &QuadWriter::add_rectangles<Axis::Y, true>},
         {&QuadWriter::add_rectangles<Axis::Z, false>, &QuadWriter::add_rectangles<Axis::Z, true>}}};
    (this->*writers[static_cast<std::size_t>(axis_of(face))][shades_ != nullptr ? 1 : 0])(face, rectangles);
}

void QuadWriter::add_props(const BitCube& props) const {
    each_bit(props, [&](std::size_t cell) {
        const std::size_t x = cell % side;
        const std::size_t y = cell / row_count;
        const std::size_t z = cell / side % side;
        Quad& quad = start_quad(styles_[cells_[cell]], Face::North, x, y, z);
        if (shades_ != nullptr) quad.light.fill(mean_light[4U * *shade_at(*shades_, x, y, z)]);
    });
}

} // namespace weft::voxel::meshing
