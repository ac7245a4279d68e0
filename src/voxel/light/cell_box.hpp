#pragma once

#include <weft/voxel/chunk.hpp>

#include <algorithm>

namespace weft::voxel::detail {

/// The cells from `first` to `last`, both included.
struct CellBox {
    IVec3 first{0, 0, 0};
    IVec3 last{-1, -1, -1};

    [[nodiscard]] static CellBox of_chunk(IVec3 place) {
        return {place * chunk_side, place * chunk_side + IVec3{chunk_side - 1, chunk_side - 1, chunk_side - 1}};
    }
    [[nodiscard]] static CellBox of_column(IVec2 place, int height) {
        const CellBox lowest = of_chunk({place.x, 0, place.y});
        return {lowest.first, {lowest.last.x, height - 1, lowest.last.z}};
    }

    [[nodiscard]] bool empty() const { return first.x > last.x || first.y > last.y || first.z > last.z; }
    [[nodiscard]] IVec3 size() const { return last - first + IVec3{1, 1, 1}; }
    [[nodiscard]] CellBox grown(int by) const { return {first - IVec3{by, by, by}, last + IVec3{by, by, by}}; }

    /// The least box that holds both.
    [[nodiscard]] CellBox joined(const CellBox& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {lowest_of(first, other.first), highest_of(last, other.last)};
    }
    [[nodiscard]] CellBox within(const CellBox& other) const {
        return {highest_of(first, other.first), lowest_of(last, other.last)};
    }

    /// Visits the place of each column that it reaches into.
    template <class Visit>
    void each_column(const Visit& visit) const {
        const IVec2 from = column_of(first);
        const IVec2 to = column_of(last);
        for (int z = from.y; z <= to.y; ++z)
            for (int x = from.x; x <= to.x; ++x) visit(IVec2{x, z});
    }

private:
    static IVec3 lowest_of(IVec3 a, IVec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
    static IVec3 highest_of(IVec3 a, IVec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
};

} // namespace weft::voxel::detail
