#include "corner_sights.hpp"

namespace weft::detail {

CornerSights::CornerSights(const FlatCells& cells, const JumpBits& bits) : sights_(cells.count()) {
    repair(cells, bits, cells.inside());
}

void CornerSights::repair(const FlatCells& cells, const JumpBits& bits, SpotBox box) {
    const SpotBox inside = cells.inside();
    const std::array<SpotBox, 4> far_edges{{{{box.last.x, box.first.y}, box.last},
                                            {{box.first.x, box.last.y}, box.last},
                                            {box.first, {box.first.x, box.last.y}},
                                            {box.first, {box.last.x, box.first.y}}}};
    for (Heading heading = 0; heading < 4; ++heading) {
        const IVec2 step = heading_steps[heading];
        const int ahead = cells.offset(step);
        const int right = cells.offset(heading_steps[right_of(heading)]);
        each_spot(box, [&](Spot spot) {
            const std::uint8_t* cell = cells.at(spot);
            mark(cells, spot, diagonal_open(heading), cell[ahead] != 0 && cell[right] != 0 && cell[ahead + right] != 0);
        });
        // A cell sees what the one ahead of it does, so a change is passed back until it makes no difference.
        each_spot(far_edges[heading], [&](Spot edge) {
            for (Spot spot = edge; inside.holds(spot); spot = spot + -step) {
                const Spot next = spot + step;
                const bool next_sees =
                    *cells.at(next) != 0 && (sights_[cells.index(next)] & corner_ahead(heading)) != 0;
                const bool changed =
                    mark(cells, spot, corner_ahead(heading), next_sees || bits.is_corner(next, heading));
                if (!changed && !box.holds(spot)) break;
            }
        });
    }
}

bool CornerSights::mark(const FlatCells& cells, Spot spot, unsigned bit, bool value) {
    std::uint8_t& sight = sights_[cells.index(spot)];
    const std::uint8_t before = sight;
    sight = static_cast<std::uint8_t>((before & ~bit) | (value ? bit : 0));
    return sight != before;
}

} // namespace weft::detail
