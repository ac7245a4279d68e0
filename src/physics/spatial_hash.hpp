#pragma once

#include "pose.hpp"

#include <weft/core/function_ref.hpp>
#include <weft/physics/collider.hpp>

#include <span>

namespace weft::detail::physics {

/// What the broad phase knows of a collider.
struct Proxy {
    Bounds bounds;
    Layers layer = Layers::All;
    Layers mask = Layers::All;
    std::uint32_t id = 0;

    friend constexpr bool operator==(const Proxy&, const Proxy&) = default;
};

/// A hierarchical spatial hash (Mirtich, 1996). Each proxy is filed once, under its top left corner, in a grid whose
/// cells fit its size. So there is no cell size to choose, and no limit to a cell's crowd.
class SpatialHash {
public:
    /// O(proxies), whose bounds must be finite. Does nothing more than compare them if they are those it holds.
    void build(std::span<const Proxy> proxies);

    /// Calls `visit(id)` once for each proxy that overlaps `wanted` and whose layers meet its.
    template <class Visit>
    void search(const Proxy& wanted, const Visit& visit) const {
        for (const Level& level : levels_) {
            if (!level.all.meets(wanted)) continue;
            const Cells cells = level.cells_for(wanted.bounds);
            const auto check = [&](const Entry& entry) {
                if (entry.meets(wanted)) visit(entry.id);
            };
            if (level.is_quicker_whole(cells.rows(), cells.columns()))
                scan_level(level, check);
            else
                for (int row = cells.first.y; row <= cells.last.y; ++row)
                    scan_row(level, row, cells.first.x, cells.last.x, wanted.bounds, check);
        }
    }

    /// The same for at least those that `wanted` meets as it moves, at a cost that follows the length of the way.
    void search_along(const Proxy& wanted, Vec2 motion, FunctionRef<void(std::uint32_t id)> visit) const;

private:
    /// The cells of a row are filed side by side in strips, so that a search reads few runs of memory.
    static constexpr int strip_shift = 5;
    static constexpr int strip_cells = 1 << strip_shift;

    struct Entry : Proxy {
        std::uint32_t strip = 0;

        [[nodiscard]] bool meets(const Proxy& other) const {
            return bounds.overlaps(other.bounds) && (layer & other.mask) != Layers::None &&
                   (other.layer & mask) != Layers::None;
        }
    };

    struct Cells {
        IVec2 first;
        IVec2 last;

        [[nodiscard]] std::int64_t rows() const { return std::int64_t{last.y} - first.y + 1; }
        [[nodiscard]] std::int64_t columns() const { return std::int64_t{last.x} - first.x + 1; }
    };

    struct Level {
        std::uint32_t key = 0;
        Entry all;  ///< The bounds and layers of its proxies together.
        Vec2 reach; ///< No proxy is larger.
        Vec2 cells_per_unit;
        std::uint32_t first_entry = 0;
        std::uint32_t count = 0;
        std::uint32_t first_bucket = 0;
        unsigned hash_shift = 0;

        [[nodiscard]] IVec2 cell_of(Vec2 point) const {
            const Vec2 cell = (point - all.bounds.low) * cells_per_unit;
            return {static_cast<int>(math::min(math::max(0.0F, cell.x), 1e9F)),
                    static_cast<int>(math::min(math::max(0.0F, cell.y), 1e9F))};
        }
        [[nodiscard]] Cells cells_for(const Bounds& bounds) const {
            return {cell_of(bounds.low - reach), cell_of({math::min(bounds.high.x, all.bounds.high.x),
                                                          math::min(bounds.high.y, all.bounds.high.y)})};
        }
        /// Also true wherever two strips of one search could have the same number.
        [[nodiscard]] bool is_quicker_whole(std::int64_t rows, std::int64_t columns) const {
            return rows * (4 + columns / 2) >= count || rows > 0xffff || columns > 0xffff;
        }
        [[nodiscard]] std::uint32_t bucket_of(std::uint32_t strip, int column) const {
            const auto start = static_cast<std::uint32_t>(strip * std::uint64_t{0x9e3779b97f4a7c15} >> hash_shift);
            return first_bucket + start + static_cast<std::uint32_t>(column & (strip_cells - 1));
        }
    };

    [[nodiscard]] static std::uint32_t strip_of(int row, int column) {
        return (static_cast<std::uint32_t>(row) << 16U) + static_cast<std::uint32_t>(column >> strip_shift);
    }

    template <class Check>
    void scan_level(const Level& level, const Check& check) const {
        for (const Entry& entry : std::span(entries_).subspan(level.first_entry, level.count)) check(entry);
    }

    template <class Check>
    void scan_row(const Level& level, int row, int first, int last, const Bounds& bounds, const Check& check) const {
        while (first <= last) {
            const int stop = math::min(last, first | (strip_cells - 1));
            const std::uint32_t strip = strip_of(row, first);
            const Entry* end = entries_.data() + starts_[level.bucket_of(strip, stop) + 1];
            for (const Entry* entry = entries_.data() + starts_[level.bucket_of(strip, first)]; entry != end; ++entry)
                if (bounds.overlaps(entry->bounds) && entry->strip == strip) check(*entry);
            first = stop + 1;
        }
    }

    void sort_into_levels();
    void size_levels();
    void file_entries();

    struct Filing {
        std::uint32_t level_then_bucket = 0;
        std::uint32_t strip = 0;
    };

    std::vector<Proxy> proxies_;
    std::vector<Filing> filings_;
    std::vector<Level> levels_;
    std::vector<std::uint32_t> starts_; ///< By bucket: its first entry.
    std::vector<Entry> entries_;
};

} // namespace weft::detail::physics
