#pragma once

#include "corner_sights.hpp"

#include <span>

namespace weft::detail {

/// What `JumpBits::fan_out` gives at every corner, in the same order (Harabor, Uras, Stuckey and Koenig, 2019). Each
/// fan keeps the box that it looked at, so an edit redoes only the fans that saw it. The numbers of corners depend on
/// the history of edits, so nothing may be ordered by them.
class JumpTable {
public:
    struct Jump {
        Spot to;
        std::uint32_t way = 0; ///< Four times the corner's number, plus the heading.
    };
    struct Fan {
        SpotBox seen;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    JumpTable(const FlatCells& cells, const JumpBits& bits);

    /// `bits` is repaired already.
    void repair(const FlatCells& cells, const JumpBits& bits, std::span<const SpotBox> changes);

    [[nodiscard]] const CornerSights& sights() const { return sights_; }
    [[nodiscard]] std::size_t corner_count() const { return fans_.size() / 4; }
    [[nodiscard]] std::uint32_t way(const FlatCells& cells, Spot corner, Heading heading) const {
        return corner_at_[cells.index(corner)] * 4 + heading;
    }
    [[nodiscard]] const Fan& fan(std::uint32_t way) const { return fans_[way]; }
    [[nodiscard]] std::span<const Jump> jumps(const Fan& fan) const {
        return {jumps_.data() + fan.begin, fan.end - fan.begin};
    }

private:
    static constexpr std::uint32_t no_corner = UINT32_MAX;

    void renumber(const FlatCells& cells, const JumpBits& bits, Spot spot);
    void refan(const FlatCells& cells, const JumpBits& bits, std::size_t block, SpotBox change);
    void drop(Fan& fan);
    void compact();

    CornerSights sights_;
    CellBlocks<16> layout_;
    std::vector<SpotBox> seen_from_;       ///< By block, around all of its fans.
    std::vector<std::uint32_t> corner_at_; ///< By cell.
    std::vector<std::uint32_t> spare_corners_;
    std::vector<Fan> fans_; ///< By way.
    std::vector<Jump> jumps_;
    std::size_t dropped_jumps_ = 0;
};

} // namespace weft::detail
