#include "rectangles.hpp"

#include "instruction_sets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rectangles.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<std::uint32_t, side>;
using Rows = hn::Vec<Lanes>;
constexpr std::size_t lane_count = hn::MaxLanes(Lanes());

/// Row `a * 32 + b` becomes row `b * 32 + a`.
void transpose_rows(const std::uint32_t* HWY_RESTRICT from, std::uint32_t* HWY_RESTRICT to) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t a = 0; a < side; ++a)
        for (std::size_t b = 0; b < side; ++b) to[b * side + a] = from[a * side + b];
#else
    const hn::Full128<std::uint32_t> four;
    const hn::Full128<std::uint64_t> two;
    for (std::size_t a = 0; a < side; a += 4) {
        for (std::size_t b = 0; b < side; b += 4) {
            const auto load = [&](std::size_t step) HWY_ATTR { return hn::Load(four, from + (a + step) * side + b); };
            const auto store = [&](std::size_t step, auto first, auto second) HWY_ATTR {
                const auto low = hn::BitCast(two, first);
                const auto high = hn::BitCast(two, second);
                std::uint32_t* const row = to + (b + step) * side + a;
                hn::Store(hn::BitCast(four, hn::InterleaveLower(two, low, high)), four, row);
                hn::Store(hn::BitCast(four, hn::InterleaveUpper(two, low, high)), four, row + side);
            };
            const auto first = load(0);
            const auto second = load(1);
            const auto third = load(2);
            const auto fourth = load(3);
            store(0, hn::InterleaveLower(four, first, second), hn::InterleaveLower(four, third, fourth));
            store(2, hn::InterleaveUpper(four, first, second), hn::InterleaveUpper(four, third, fourth));
        }
    }
#endif
}

/// One step of transposing a square of bits (Hacker's Delight, 7-3).
template <int Distance>
HWY_INLINE void exchange(Rows& low, Rows& high) {
    constexpr std::uint32_t lower_halves = ~0U / ((1U << Distance) + 1);
    const Rows moved = (hn::ShiftRight<Distance>(low) ^ high) & hn::Set(Lanes(), lower_halves);
    high = high ^ moved;
    low = low ^ hn::ShiftLeft<Distance>(moved);
}

/// The steps for `Distance`, twice that and so on, among `Count` lines that stay in registers.
template <int Distance, std::size_t Count>
HWY_INLINE void exchange_lines(const std::uint32_t* from, std::uint32_t* to) {
    Rows lines[Count];
    for (std::size_t line = 0; line < Count; ++line) lines[line] = hn::Load(Lanes(), from + line * Distance * side);
    for (std::size_t line = 0; line < Count; line += 2) exchange<Distance>(lines[line], lines[line + 1]);
    for (std::size_t line = 0; line < Count; ++line)
        if ((line & 2U) == 0) exchange<2 * Distance>(lines[line], lines[line + 2]);
    if constexpr (Count == 8)
        for (std::size_t line = 0; line < 4; ++line) exchange<4 * Distance>(lines[line], lines[line + 4]);
    for (std::size_t line = 0; line < Count; ++line) hn::Store(lines[line], Lanes(), to + line * Distance * side);
}

/// Bit `b` of row `a * 32 + lane` becomes bit `a` of row `b * 32 + lane`. The two may be one cube.
void transpose_bits(const std::uint32_t* from, std::uint32_t* to) {
    for (std::size_t first = 0; first < row_count; first += 8 * side)
        for (std::size_t row = first; row < first + side; row += lane_count) exchange_lines<1, 8>(from + row, to + row);
    for (std::size_t row = 0; row < 8 * side; row += lane_count) exchange_lines<8, 4>(to + row, to + row);
}

/// Spreads each of `cells` to the lower bits that are linked to it, doubling the distance at each step.
template <int Distance = 1>
HWY_INLINE Rows spread_down(Rows cells, Rows links) {
    cells = cells | (links & hn::ShiftRight<Distance>(cells));
    if constexpr (2 * Distance == chunk_side) {
        return cells;
    } else {
        return spread_down<2 * Distance>(cells, links & hn::ShiftRight<Distance>(links));
    }
}

} // namespace

void turn_any(const BitCube& cube, Axis normal, BitCube& turned) {
    if (normal == Axis::Y) return transpose_rows(cube.data(), turned.data());
    BitCube halfway;
    transpose_bits(cube.data(), halfway.data());
    transpose_rows(halfway.data(), turned.data());
}

void merge_layers(const BitCube& faces, const BitCube& bit_seams, const BitCube& line_seams, Rectangles& rectangles) {
    const Lanes lanes;
    // What each line leaves to the next.
    struct Line {
        // GCC builds an implicit constructor without this instruction set, which NEON's vectors need.
        Line() : links(hn::Zero(Lanes())), firsts(links), open(links) {}

        Rows links;
        Rows firsts;
        Rows open; ///< The faces with no seam after them.
    } lines[side / lane_count];

    for (std::size_t row = 0; row < row_count;) {
        for (auto& before : lines) {
            const Rows own = hn::Load(lanes, &faces[row]);
            const Rows may_go_on = own & before.open;
            // A carry from a rectangle's first bit gets to its last only if every cell on the way may go on.
            const Rows lasts = ((may_go_on & before.links) + before.firsts) & hn::AndNot(before.links, may_go_on);
            const Rows continued = spread_down(lasts, before.links);
            const Rows fresh = hn::AndNot(continued, own);
            const Rows fresh_links = hn::AndNot(hn::Load(lanes, &bit_seams[row]), fresh & hn::ShiftRight<1>(fresh));
            const Rows links = fresh_links | (before.links & continued);
            before.links = links;
            before.firsts = hn::AndNot(hn::ShiftLeft<1>(links), own);
            before.open = hn::AndNot(hn::Load(lanes, &line_seams[row]), own);
            hn::Store(before.firsts & fresh, lanes, &rectangles.origins[row]);
            hn::Store(links, lanes, &rectangles.links[row]);
            hn::Store(continued, lanes, &rectangles.continued[row]);
            row += lane_count;
        }
    }
    transpose_bits(rectangles.continued.data(), rectangles.continued.data());
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(turn_any);
HWY_EXPORT(merge_layers);

const BitCube* turn(const BitCube& cube, Axis normal, BitCube& turned) {
    if (normal == Axis::Z) return &cube;
    HWY_DYNAMIC_DISPATCH(turn_any)(cube, normal, turned);
    return &turned;
}

void merge_faces(const BitCube& faces, const BitCube& bit_seams, const BitCube& line_seams, Rectangles& rectangles) {
    HWY_DYNAMIC_DISPATCH(merge_layers)(faces, bit_seams, line_seams, rectangles);
}

} // namespace weft::voxel::meshing
#endif
