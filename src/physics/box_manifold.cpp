#include "manifold_rules.hpp"

#include <bit>

// `collide_hulls` worked out for sharp boxes, four pairs at once and with no branch. A lone pair takes the same path,
// so a manifold never depends on the company in which it was found.

namespace weft::detail::physics {
namespace {

constexpr std::size_t boxes_at_once = 4;

using Floats [[gnu::vector_size(16)]] = float;
using Masks [[gnu::vector_size(16)]] = std::int32_t;

// clang-format off
Floats abs(Floats x) { return std::bit_cast<Floats>(std::bit_cast<Masks>(x) & 0x7fffffff); }
Floats min(Floats a, Floats b) { return a < b ? a : b; }
Floats max(Floats a, Floats b) { return a > b ? a : b; }
Floats negated_if(Masks mask, Floats x) { return std::bit_cast<Floats>(std::bit_cast<Masks>(x) ^ (mask & INT32_MIN)); }
// clang-format on

struct Vectors {
    Floats x;
    Floats y;

    [[nodiscard]] Vectors turned_back(const Vectors& turn) const {
        return {turn.x * x + turn.y * y, turn.x * y - turn.y * x};
    }
    [[nodiscard]] Vectors swapped_if(Masks mask) const { return {mask ? y : x, mask ? x : y}; }
};

Vectors either(Masks mask, const Vectors& yes, const Vectors& no) {
    return {mask ? yes.x : no.x, mask ? yes.y : no.y};
}

std::array<Floats, boxes_at_once> transposed(Floats a, Floats b, Floats c, Floats d) {
    const Floats ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Floats ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Floats cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Floats cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5), __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
            __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
            __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

struct Boxes {
    Vectors position;
    Vectors turn;
    Vectors half;
};

Boxes gather(const Form& a, const Form& b, const Form& c, const Form& d) {
    const auto pose = [](const Form& form) { return std::bit_cast<Floats>(form.pose); };
    const auto [x, y, cosine, sine] = transposed(pose(a), pose(b), pose(c), pose(d));
    const Floats ab{a.half.x, a.half.y, b.half.x, b.half.y};
    const Floats cd{c.half.x, c.half.y, d.half.x, d.half.y};
    return {{x, y},
            {cosine, sine},
            {__builtin_shufflevector(ab, cd, 0, 2, 4, 6), __builtin_shufflevector(ab, cd, 1, 3, 5, 7)}};
}

struct Manifolds {
    Vectors normal;
    std::array<Vectors, 2> points;
    std::array<Floats, 2> gaps;
    Masks counts; ///< -1 where floats or a face cannot settle it.
};

[[gnu::always_inline]] inline Manifolds collide_four(const Boxes& first, const Boxes& second, float margin) {
    const Vectors offset{second.position.x - first.position.x, second.position.y - first.position.y};
    const Vectors turn = second.turn.turned_back(first.turn);
    const Vectors lean{abs(turn.x), abs(turn.y)};
    const auto gaps_along_axes = [&](const Vectors& seen, const Vectors& half, const Vectors& other_half) {
        return Vectors{abs(seen.x) - half.x - (lean.x * other_half.x + lean.y * other_half.y),
                       abs(seen.y) - half.y - (lean.y * other_half.x + lean.x * other_half.y)};
    };
    const Vectors seen_by_first = offset.turned_back(first.turn);
    const Vectors seen_by_second = offset.turned_back(second.turn);
    const Vectors first_gaps = gaps_along_axes(seen_by_first, first.half, second.half);
    const Vectors second_gaps = gaps_along_axes(seen_by_second, second.half, first.half);
    const Floats first_gap = max(first_gaps.x, first_gaps.y);
    const Floats second_gap = max(second_gaps.x, second_gaps.y);
    const Floats best_gap = max(first_gap, second_gap);

    // The reference face. From here, x runs along it from its middle and y out of it.
    const Masks flipped = second_gap > first_gap + margin * face_tie;
    const Vectors axis_gaps = either(flipped, second_gaps, first_gaps);
    const Masks sideways = axis_gaps.x > axis_gaps.y;
    const Vectors axis = either(flipped, second.turn, first.turn).swapped_if(~sideways);
    const Floats ahead = either(flipped, seen_by_second, seen_by_first).swapped_if(sideways).y;
    const Vectors normal{negated_if((ahead < 0) ^ ~sideways, axis.x), negated_if(ahead < 0, axis.y)};
    const Vectors half = either(flipped, second.half, first.half).swapped_if(sideways);

    // A box is alike every quarter turn, so the face that meets it leans by at most an eighth.
    const Masks crosswise = lean.y > lean.x;
    const Vectors least_turn = turn.swapped_if(crosswise);
    const Floats slope = negated_if(~crosswise, least_turn.y / least_turn.x);
    const Vectors other_half = either(flipped, first.half, second.half).swapped_if(sideways ^ crosswise);
    const Floats reach = other_half.x * abs(least_turn.x);
    const Floats depth = other_half.y * abs(least_turn.x);
    const Floats middle = negated_if(flipped, normal.x * offset.y - normal.y * offset.x) + depth * slope;
    const Floats middle_gap = abs(ahead) - half.y - depth;
    const Floats low = max(middle - reach, -half.x);
    const Floats high = min(middle + reach, half.x);
    const Floats low_gap = middle_gap + (low - middle) * slope;
    const Floats high_gap = middle_gap + (high - middle) * slope;
    const Floats least_gap = min(low_gap, high_gap);

    const Floats least_half = min(min(first.half.x, first.half.y), min(second.half.x, second.half.y));
    const Floats spread = abs(offset.x) + abs(offset.y);
    const Floats grazing = min(Floats{} + margin * graze_of_margin, least_half * (2 * graze_of_width));
    const Masks apart = ~(best_gap <= margin) | ((min(axis_gaps.x, axis_gaps.y) > -grazing) & (grazing > 0));
    const Masks at_corners = (high < low) | (abs(least_gap - best_gap) > margin * face_tie + 1e-6F * spread);
    const Masks unsettled = (spread > 512 * least_half) | (at_corners & ~apart);
    const Masks both = (max(low_gap, high_gap) <= margin) & (high > low);

    const Vectors center = either(flipped, second.position, first.position);
    const auto point = [&](Floats along, Floats gap) {
        const Floats out = negated_if(flipped, half.y + gap * 0.5F);
        return Vectors{center.x + (normal.x * out - normal.y * along), center.y + (normal.y * out + normal.x * along)};
    };
    const Masks only_high = ~both & (high_gap < low_gap);
    const Floats first_point_gap = only_high ? high_gap : low_gap;
    return {normal,
            {point(only_high ? high : low, first_point_gap), point(high, high_gap)},
            {first_point_gap, high_gap},
            (-((least_gap <= margin) + both) & ~apart) | unsettled}; // A mask that is true is -1.
}

/// The places in a list of up to four pairs of boxes.
using Batch = std::array<std::size_t, boxes_at_once>;

void collide_batch(std::span<const FormPair> pairs, const Batch& batch, float margin, std::span<Manifold> manifolds) {
    const auto side = [&](const Form* FormPair::* form) {
        return gather(*(pairs[batch[0]].*form), *(pairs[batch[1]].*form), *(pairs[batch[2]].*form),
                      *(pairs[batch[3]].*form));
    };
    const auto [normal, points, gaps, counts] = collide_four(side(&FormPair::first), side(&FormPair::second), margin);
    const std::array fronts = transposed(normal.x, normal.y, points[0].x, points[0].y);
    const std::array backs = transposed(points[1].x, points[1].y, gaps[0], gaps[1]);
    for (std::size_t lane = 0; lane < boxes_at_once; ++lane) {
        const Floats front = fronts[lane];
        const Floats back = backs[lane];
        manifolds[batch[lane]] = {
            {front[0], front[1]}, {{{front[2], front[3]}, {back[0], back[1]}}}, {back[2], back[3]}, counts[lane]};
    }
    for (const std::size_t i : batch) {
        if (manifolds[i].count < 0) [[unlikely]]
            manifolds[i] = collide_hulls(*pairs[i].first, *pairs[i].second, margin);
    }
}

} // namespace

Manifold collide_boxes(const Form& first, const Form& second, float margin) {
    const auto [normal, points, gaps, counts] =
        collide_four(gather(first, first, first, first), gather(second, second, second, second), margin);
    if (counts[0] < 0) [[unlikely]]
        return collide_hulls(first, second, margin);
    const auto lone = [](const Vectors& vectors) { return Vec2{vectors.x[0], vectors.y[0]}; };
    return {lone(normal), {lone(points[0]), lone(points[1])}, {gaps[0][0], gaps[1][0]}, counts[0]};
}

void collide_all(std::span<const FormPair> pairs, float margin, std::span<Manifold> manifolds) {
    Batch batch{};
    std::size_t waiting = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (!are_sharp_boxes(*pairs[i].first, *pairs[i].second)) {
            manifolds[i] = collide(*pairs[i].first, *pairs[i].second, margin);
            continue;
        }
        batch[waiting++] = i;
        if (waiting < boxes_at_once) continue;
        collide_batch(pairs, batch, margin, manifolds);
        waiting = 0;
    }
    for (const std::size_t i : std::span(batch).first(waiting))
        manifolds[i] = collide_boxes(*pairs[i].first, *pairs[i].second, margin);
}

} // namespace weft::detail::physics
