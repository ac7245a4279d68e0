#include "quad_writer.hpp"

#include "instruction_sets.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "quad_writer.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane makes a quad, as its four words.
static_assert(sizeof(Quad) == 16 && offsetof(Quad, width) == 4 && offsetof(Quad, light) == 8 &&
              offsetof(Quad, occlusion) == 12 && offsetof(Quad, flags) == 15);

using Lanes = hn::CappedTag<std::uint32_t, side>;
using SignedLanes = hn::RebindToSigned<Lanes>;
using Words = hn::Vec<Lanes>;
constexpr std::size_t lane_count = hn::MaxLanes(Lanes());

HWY_INLINE Words all(std::size_t value) {
    return hn::Set(Lanes(), static_cast<std::uint32_t>(value));
}

HWY_INLINE Words words_at(const void* array, Words bytes) {
    return hn::GatherOffset(Lanes(), static_cast<const std::uint32_t*>(array), hn::BitCast(SignedLanes(), bytes));
}

HWY_INLINE Words rows_at(const BitCube& cube, Words major, Words minor) {
    return words_at(cube.data(), hn::ShiftLeft<7>(major) + hn::ShiftLeft<2>(minor));
}

/// One more than the count of ones from the lowest bit up, read from the exponent of the first zero as a float.
HWY_INLINE Words run_length(Words links) {
    const auto first_zero = hn::BitCast(SignedLanes(), hn::AndNot(links, links + all(1)));
    const Words number = hn::BitCast(Lanes(), hn::ConvertTo(hn::Rebind<float, Lanes>(), first_zero));
    return (hn::ShiftRight<23>(number) & all(0xff)) - all(126);
}

constexpr std::size_t shade_bytes(Axis axis) {
    return sizeof(Shade) * (axis == Axis::X ? 1 : axis == Axis::Z ? padded_side : padded_row_count);
}

/// `front` is in bytes. Gives `Quad::light`, and adds to `occlusion`.
template <Axis Normal>
HWY_INLINE Words shade_corners(const Shades& shades, Words front, Words& occlusion) {
    constexpr std::size_t u = shade_bytes(Normal == Axis::X ? Axis::Z : Axis::X);
    constexpr std::size_t v = shade_bytes(Normal == Axis::Y ? Axis::Z : Axis::Y);
    Words around[3][3];
    for (std::size_t line = 0; line < 3; ++line) {
        const Words first = front + all(line * v) - all(u + v);
        const Words pair = words_at(shades.cells.data(), first);
        around[line][0] = pair & all(0xffff);
        around[line][1] =
            Normal == Axis::X ? words_at(shades.cells.data(), first + all(u)) & all(0xffff) : hn::ShiftRight<16>(pair);
        around[line][2] = words_at(shades.cells.data(), first + all(2 * u)) & all(0xffff);
    }

    Words light = all(0);
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner) {
        const Words along_u = around[1][corner % 2 * 2];
        const Words along_v = around[corner / 2 * 2][1];
        // Between two opaque blocks the diagonal cell is out of sight, and counts as opaque.
        const Words across = hn::IfThenElse(hn::TestBit(along_u & along_v, all(opaque_shade)), all(opaque_shade),
                                            around[corner / 2 * 2][corner % 2 * 2]);
        const Words sum = around[1][1] + along_u + along_v + across;
        const Words opaque = hn::ShiftRight<opaque_shift>(sum);
        // A quarter, a third, a half or all, in 128ths. Block light is in the low half, and sky light in the high.
        const Words share = all(0x80'40'2b'20) >> hn::ShiftLeft<3>(opaque) & all(0xff);
        const Words totals = (sum | hn::ShiftLeft<16 - sky_shift>(sum & all(0xfc0))) & all(0x3f'003f);
        const Words means = totals * share + all(0x40'0040);
        const Words packed = (hn::ShiftRight<7>(means) & all(15)) | (hn::ShiftRight<19>(means) & all(0xf0));
        light = light | hn::ShiftLeftSame(packed, 8 * corner);
        occlusion = occlusion | hn::ShiftLeftSame(opaque, 2 * corner);
    }
    return light;
}

/// Fills the writer's batch. `origins` are bits of the turned cube, and go on to the end of a vector.
template <Axis Normal>
void make_quads(QuadWriter& writer, Face face, const Rectangles& rectangles, std::span<const std::uint32_t> origins) {
    const auto bits = static_cast<std::size_t>(writer.chunk->bits());
    const std::uint64_t* const packed = writer.chunk->words().data();
    const auto side_number = static_cast<std::size_t>(face);
    for (std::size_t first = 0; first < origins.size(); first += lane_count) {
        const Words origin = hn::LoadU(Lanes(), origins.data() + first);
        const Words bit = origin & all(31);
        const Words layer = hn::ShiftRight<5>(origin) & all(31);
        const Words line = hn::ShiftRight<10>(origin);
        const Words over_bits = run_length(rows_at(rectangles.links, line, layer) >> bit);
        const Words over_lines = run_length(hn::ShiftRight<1>(rows_at(rectangles.continued, bit, layer)) >> line);
        const Words x = Normal == Axis::X ? layer : bit;
        const Words y = Normal == Axis::X ? bit : Normal == Axis::Y ? layer : line;
        const Words z = Normal == Axis::Z ? layer : line;

        Words entry = all(0);
        if (bits != 0) {
            const Words at = (x | hn::ShiftLeft<5>(z) | hn::ShiftLeft<10>(y)) * all(bits);
            entry = words_at(packed, hn::ShiftLeft<2>(hn::ShiftRight<5>(at))) >> (at & all(31)) & all((1U << bits) - 1);
        }
        const Words style =
            words_at(writer.styles.data() + side_number, entry * all(face_count * sizeof(std::uint32_t)));
        const Words place = x | hn::ShiftLeft<8>(y) | hn::ShiftLeft<16>(z) | all(side_number << 24U);
        const Words shape = (style & all(0xffff'0000)) | (Normal == Axis::X ? over_lines | hn::ShiftLeft<8>(over_bits)
                                                                            : over_bits | hn::ShiftLeft<8>(over_lines));
        Words rest = (style & all(0xff00)) | hn::ShiftLeft<16>(style & all(15)) | hn::ShiftLeft<20>(style & all(0xf0));
        if (writer.surface != nullptr)
            rest = rest | (rows_at(*writer.surface, y, z) >> x & all(1)) * all(std::size_t{Quad::surface} << 24U);

        Words light = all(0xf0f0'f0f0);
        if (writer.shades != nullptr) {
            const Words own = (x + all(1)) * all(shade_bytes(Axis::X)) + (y + all(1)) * all(shade_bytes(Axis::Y)) +
                              (z + all(1)) * all(shade_bytes(Axis::Z));
            Words front = side_number % 2 == 0 ? own - all(shade_bytes(Normal)) : own + all(shade_bytes(Normal));
            // Water's surface shows under an opaque block, and then the gap over it is in its own cell.
            if (face == Face::Top && writer.surface != nullptr)
                front = hn::IfThenElse(hn::TestBit(words_at(writer.shades->cells.data(), front), all(opaque_shade)),
                                       own, front);
            light = shade_corners<Normal>(*writer.shades, front, rest);
        }
        std::array<std::uint32_t, 4 * lane_count> words;
        hn::StoreInterleaved4(place, shape, light, rest, Lanes(), words.data());
        std::memcpy(static_cast<void*>(&writer.batch[first]), words.data(), sizeof words);
    }
}

/// Visits the numbers of a cube's set bits in order, up to `quad_batch` at a time. Valid numbers follow each batch for
/// the length of a vector.
template <class Visit>
HWY_INLINE void each_batch(const BitCube& cube, Visit visit) {
    std::array<std::uint32_t, quad_batch + side> numbers;
    std::size_t count = 0;
    const auto flush = [&]() HWY_ATTR {
        std::fill_n(&numbers[count], lane_count, numbers[0]);
        visit(std::span<const std::uint32_t>(numbers.data(), count));
        count = 0;
    };
    for (std::uint32_t first = 0; first < row_count; first += 64) {
        std::uint64_t empty = 0;
        for (std::size_t row = 0; row < 64; row += lane_count) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(Lanes(), hn::Load(Lanes(), &cube[first + row]) == all(0), bits.data());
            empty |= std::bit_cast<std::uint64_t>(bits) << row;
        }
        for (std::uint64_t rows = ~empty; rows != 0; rows &= rows - 1) {
            const std::uint32_t row = first + static_cast<std::uint32_t>(std::countr_zero(rows));
            std::uint32_t left = cube[row];
            std::uint32_t* to = &numbers[count];
            count += static_cast<std::size_t>(std::popcount(left));
            // Writing four, wanted or not, spares most rows a branch that would be a guess. The bit past
            // the row keeps the compiler from testing for zero.
            do {
                for (int step = 0; step < 4; ++step, left &= left - 1)
                    *to++ = row * 32 + static_cast<std::uint32_t>(std::countr_zero(left | std::uint64_t{1} << side));
            } while (left != 0);
            if (count > quad_batch - side) flush();
        }
    }
    if (count > 0) flush();
}

Quad prop_at(const QuadWriter& writer, std::size_t cell) {
    const std::size_t entry = PackedCells(*writer.chunk)[cell];
    const std::uint32_t style = writer.styles[entry * face_count + static_cast<std::size_t>(Face::North)];
    Quad quad{.x = static_cast<std::uint8_t>(cell % side),
              .y = static_cast<std::uint8_t>(cell / row_count),
              .z = static_cast<std::uint8_t>(cell / side % side),
              .face = Face::North,
              .tile = static_cast<std::uint16_t>(style >> 16U),
              .look = static_cast<Look>(style >> 8U & 0xffU),
              .glow = static_cast<std::uint8_t>(style & 15U),
              .flags = static_cast<std::uint8_t>(style >> 4U & 15U)};
    quad.light.fill(writer.shades == nullptr
                        ? Light{.sky = max_light}.packed()
                        : light_of(writer.shades->cells[padded_row(quad.y, quad.z) * padded_side + quad.x + 1]));
    return quad;
}

} // namespace

void write_faces(QuadWriter& writer, Face face, const Rectangles& rectangles, ChunkMesh& mesh) {
    each_batch(rectangles.origins, [&](std::span<const std::uint32_t> origins) HWY_ATTR {
        const Axis normal = axis_of(face);
        (normal == Axis::X   ? make_quads<Axis::X>
         : normal == Axis::Y ? make_quads<Axis::Y>
                             : make_quads<Axis::Z>)(writer, face, rectangles, origins);
        const std::span<const Quad> quads = std::span(writer.batch).first(origins.size());
        if (writer.all_opaque) {
            mesh.opaque.insert(mesh.opaque.end(), quads.begin(), quads.end());
            return;
        }
        for (const Quad& quad : quads)
            (quad.look == Look::Opaque   ? mesh.opaque
             : quad.look == Look::Cutout ? mesh.cutout
                                         : mesh.water)
                .push_back(quad);
    });
}

void write_props(const QuadWriter& writer, const BitCube& props, ChunkMesh& mesh) {
    each_batch(props, [&](std::span<const std::uint32_t> cells) HWY_ATTR {
        for (const std::size_t cell : cells) mesh.props.push_back(prop_at(writer, cell));
    });
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(write_faces);
HWY_EXPORT(write_props);

void QuadWriter::read_styles(const BlockTypes& types) {
    styles.clear();
    for (const Block block : chunk->palette()) {
        const BlockType& type = types[block];
        const std::uint32_t flags = type.sways ? Quad::sways : 0U;
        for (const std::uint32_t tile : type.tiles)
            styles.push_back(tile << 16U | static_cast<std::uint32_t>(type.look) << 8U | flags << 4U |
                             static_cast<std::uint32_t>(type.light));
    }
}

void QuadWriter::add_faces(Face face, const Rectangles& rectangles, ChunkMesh& mesh) {
    HWY_DYNAMIC_DISPATCH(write_faces)(*this, face, rectangles, mesh);
}

void QuadWriter::add_props(const BitCube& props, ChunkMesh& mesh) const {
    HWY_DYNAMIC_DISPATCH(write_props)(*this, props, mesh);
}

} // namespace weft::voxel::meshing
#endif
