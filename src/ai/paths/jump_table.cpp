#include "jump_table.hpp"

namespace weft::detail {

JumpTable::JumpTable(const FlatCells& cells, const JumpBits& bits)
    : sights_(cells, bits), layout_(cells.size()), seen_from_(layout_.count()), corner_at_(cells.count(), no_corner) {
    // Block by block, so that corners which are near each other are near in memory too.
    for (std::size_t block = 0; block < seen_from_.size(); ++block)
        each_spot(layout_.box_of(block), [&](Spot spot) { renumber(cells, bits, spot); });
    for (std::size_t block = 0; block < seen_from_.size(); ++block) refan(cells, bits, block, cells.inside());
}

void JumpTable::repair(const FlatCells& cells, const JumpBits& bits, std::span<const SpotBox> changes) {
    // A cell decides whether its neighbours are corners, and a fan depends on the cells just outside its box.
    std::vector<SpotBox> reached(changes.size());
    std::ranges::transform(changes, reached.begin(), [&](SpotBox change) { return cells.around(change); });
    SpotBox all;
    for (const SpotBox box : reached) {
        all.take_in(box);
        sights_.repair(cells, bits, box);
        each_spot(box, [&](Spot spot) {
            renumber(cells, bits, spot);
            seen_from_[layout_.block_of(spot)].take_in(spot);
        });
    }
    for (std::size_t block = 0; block < seen_from_.size(); ++block) {
        if (!seen_from_[block].overlaps(all)) continue;
        SpotBox change;
        for (const SpotBox box : reached) {
            if (seen_from_[block].overlaps(box)) change.take_in(box);
        }
        if (!change.empty()) refan(cells, bits, block, change);
    }
    if (dropped_jumps_ > jumps_.size() / 2) compact();
}

void JumpTable::renumber(const FlatCells& cells, const JumpBits& bits, Spot spot) {
    std::uint32_t& corner = corner_at_[cells.index(spot)];
    bool is_corner = false;
    for (Heading heading = 0; heading < 4; ++heading) is_corner |= bits.is_corner(spot, heading);
    if (is_corner == (corner != no_corner)) return;
    if (!is_corner) {
        for (Heading heading = 0; heading < 4; ++heading) drop(fans_[corner * 4 + heading]);
        spare_corners_.push_back(corner);
        corner = no_corner;
    } else if (spare_corners_.empty()) {
        corner = static_cast<std::uint32_t>(corner_count());
        fans_.resize(fans_.size() + 4);
    } else {
        corner = spare_corners_.back();
        spare_corners_.pop_back();
    }
}

void JumpTable::refan(const FlatCells& cells, const JumpBits& bits, std::size_t block, SpotBox change) {
    SpotBox seen;
    each_spot(layout_.box_of(block), [&](Spot spot) {
        if (corner_at_[cells.index(spot)] == no_corner) return;
        for (Heading heading = 0; heading < 4; ++heading) {
            Fan& fan = fans_[way(cells, spot, heading)];
            if (change.holds(spot) || fan.seen.overlaps(change)) {
                drop(fan);
                if (!bits.is_corner(spot, heading)) continue;
                fan.begin = static_cast<std::uint32_t>(jumps_.size());
                fan.seen = bits.fan_out(cells, spot, heading, [&](Spot to, Heading arrival) {
                    jumps_.push_back({to, way(cells, to, arrival)});
                });
                fan.end = static_cast<std::uint32_t>(jumps_.size());
            }
            seen.take_in(fan.seen);
        }
    });
    seen_from_[block] = seen;
}

void JumpTable::drop(Fan& fan) {
    dropped_jumps_ += fan.end - fan.begin;
    fan = {};
}

void JumpTable::compact() {
    std::vector<Jump> kept;
    kept.reserve(jumps_.size());
    for (Fan& fan : fans_) {
        const std::span<const Jump> own = jumps(fan);
        fan.begin = static_cast<std::uint32_t>(kept.size());
        kept.insert(kept.end(), own.begin(), own.end());
        fan.end = static_cast<std::uint32_t>(kept.size());
    }
    jumps_ = std::move(kept);
    dropped_jumps_ = 0;
}

} // namespace weft::detail
