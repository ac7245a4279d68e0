#include "jump_bits.hpp"

namespace weft::detail {

JumpBits::JumpBits(const FlatCells& cells) {
    const IVec2 size = cells.size() + IVec2{2, 2};
    const int count = size.x * size.y;
    planes_ = {
        {{0, {1, size.x}}, {count, {size.y, 1}}, {3 * count - 1, {-1, -size.x}}, {4 * count - 1, {-size.y, -1}}}};
    const std::size_t bytes = cells.count() / 2 + 1 + sizeof(std::uint64_t);
    stops_.assign(bytes, 0xFF); // Which leaves the border a wall.
    corners_.assign(bytes, 0);
    repair(cells, cells.inside());
}

void JumpBits::repair(const FlatCells& cells, SpotBox change) {
    const auto set = [](std::uint8_t* bits, int place, bool value) {
        std::uint8_t& byte = bits[place >> 3];
        byte = static_cast<std::uint8_t>((byte & ~(1 << (place & 7))) | (value ? 1 : 0) << (place & 7));
    };
    std::uint8_t* const stops = stops_.data();
    std::uint8_t* const corners = corners_.data();
    const SpotBox box = cells.around(change);
    for (Heading heading = 0; heading < 4; ++heading) {
        const int back = -cells.offset(heading_steps[heading]);
        const int side = cells.offset(heading_steps[right_of(heading)]);
        each_spot(box, [&](Spot spot) {
            const std::uint8_t* cell = cells.at(spot);
            const bool past_a_wall =
                (cell[back + side] == 0 && cell[side] != 0) || (cell[back - side] == 0 && cell[-side] != 0);
            const bool corner = past_a_wall && *cell != 0 && cell[back] != 0;
            const int at = place(spot, heading);
            set(stops, at, corner || *cell == 0);
            set(corners, at, corner);
        });
    }
}

bool JumpBits::reaches(const FlatCells& cells, Spot from, Spot to) const {
    const IVec2 way{to.x - from.x, to.y - from.y};
    const IVec2 step{way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
    const IVec2 extent = way * step;
    const int diagonals = std::min(extent.x, extent.y);

    // The straight part goes first, since it is the quicker to test.
    const Heading heading = extent.x > extent.y ? (way.x < 0 ? 2U : 0U) : (way.y < 0 ? 3U : 1U);
    const int end = place(to, heading);
    for (int at = place(from + step * diagonals, heading); at < end;) {
        at += steps_to_stop(at);
        if (at <= end && !bit(corners_, at)) return false;
    }

    const int down = cells.offset({0, step.y});
    const std::uint8_t* cell = cells.at(from);
    for (int gone = 0; gone < diagonals; ++gone, cell += down + step.x) {
        if (cell[step.x] == 0 || cell[down] == 0 || cell[down + step.x] == 0) return false;
    }
    return true;
}

} // namespace weft::detail
