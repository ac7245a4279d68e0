#include "spatial_hash.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace weft::detail::physics {
namespace {

/// Proxies share a level if their sizes are within one power of two. Those that ignore their own kind, as bullets do,
/// are kept apart by layer, so that a crowd of them never looks through itself.
std::uint32_t cell_key_of(const Proxy& proxy, Vec2 size) {
    const std::uint32_t exponent = std::bit_cast<std::uint32_t>(math::max(size.x, size.y)) >> 23U;
    if ((proxy.layer & proxy.mask) != Layers::None) return exponent << 8U;
    return exponent << 8U | static_cast<std::uint32_t>(1 + std::countr_zero(proxy.layer.bits()));
}

} // namespace

void SpatialHash::build(std::span<const Proxy> proxies) {
    if (std::ranges::equal(proxies, proxies_)) return;
    proxies_.assign(proxies.begin(), proxies.end());
    filings_.resize(proxies.size());
    sort_into_levels();
    size_levels();
    file_entries();
}

void SpatialHash::sort_into_levels() {
    levels_.clear();
    for (std::size_t index = 0; index < proxies_.size();) {
        const Proxy& first = proxies_[index];
        const std::uint32_t key = cell_key_of(first, first.bounds.high - first.bounds.low);
        auto found = std::ranges::find(levels_, key, &Level::key);
        if (found == levels_.end()) found = levels_.insert(found, {.key = key, .all = {first}});

        // A copy, so that a run of proxies alike is summed up in registers.
        Level level = *found;
        for (; index < proxies_.size(); ++index) {
            const Proxy& proxy = proxies_[index];
            const Vec2 size = proxy.bounds.high - proxy.bounds.low;
            if (cell_key_of(proxy, size) != key) break;
            level.all.bounds = level.all.bounds.joined(proxy.bounds);
            level.all.layer = level.all.layer | proxy.layer;
            level.all.mask = level.all.mask | proxy.mask;
            level.reach = {math::max(level.reach.x, size.x), math::max(level.reach.y, size.y)};
            ++level.count;
            filings_[index].level_then_bucket = static_cast<std::uint32_t>(found - levels_.begin());
        }
        *found = level;
    }
}

void SpatialHash::size_levels() {
    std::uint32_t entries = 0;
    std::uint32_t buckets = 0;
    for (Level& level : levels_) {
        // The sizes were rounded, perhaps down.
        level.reach *= 1.0001F;
        // Rows are twice as tall as need be: another row costs a search more than a few more entries do.
        const float least = math::max(math::max(level.reach.x, level.reach.y) / 4, 1e-12F);
        level.cells_per_unit = {1 / math::max(level.reach.x, least), 0.5F / math::max(level.reach.y, least)};
        const auto bits = static_cast<unsigned>(std::bit_width(level.count));
        level.hash_shift = 64 - bits;
        level.first_entry = std::exchange(entries, entries + level.count);
        level.first_bucket = std::exchange(buckets, buckets + (1U << bits) + strip_cells);
    }
    starts_.assign(buckets + 1, 0);
}

void SpatialHash::file_entries() {
    for (std::size_t index = 0; index < proxies_.size(); ++index) {
        Filing& filing = filings_[index];
        const Level& level = levels_[filing.level_then_bucket];
        const IVec2 cell = level.cell_of(proxies_[index].bounds.low);
        filing.strip = strip_of(cell.y, cell.x);
        filing.level_then_bucket = level.bucket_of(filing.strip, cell.x);
        ++starts_[filing.level_then_bucket];
    }
    // Each now holds its bucket's end, and counts down to its start as the bucket fills.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(proxies_.size());
    for (std::size_t index = 0; index < proxies_.size(); ++index)
        entries_[--starts_[filings_[index].level_then_bucket]] = {proxies_[index], filings_[index].strip};
}

void SpatialHash::search_along(const Proxy& wanted, Vec2 motion, FunctionRef<void(std::uint32_t)> visit) const {
    Proxy whole = wanted;
    whole.bounds = wanted.bounds.swept(motion);
    const Vec2 far_corner{math::max(-whole.bounds.low.x, whole.bounds.high.x),
                          math::max(-whole.bounds.low.y, whole.bounds.high.y)};
    const Bounds start = wanted.bounds.grown(1e-5F * math::max(far_corner.x, far_corner.y));
    const auto check = [&](const Entry& entry) {
        if (!entry.meets(whole)) return;
        const Bounds gap{entry.bounds.low - start.high, entry.bounds.high - start.low};
        const Vec2 half = (gap.high - gap.low) / 2;
        const float room = math::abs(motion.x) * half.y + math::abs(motion.y) * half.x;
        if (!(math::abs(cross(motion, gap.low + half)) > room * 1.001F)) visit(entry.id);
    };

    for (const Level& level : levels_) {
        if (!level.all.meets(whole)) continue;
        const Cells cells = level.cells_for(whole.bounds);
        const Cells own = level.cells_for(start);
        const std::int64_t columns_a_row =
            own.columns() + 3 * cells.columns() / std::max<std::int64_t>(cells.rows(), 1);
        if (cells.columns() > 0xffff || cells.last.y > 1'000'000 ||
            level.is_quicker_whole(cells.rows(), columns_a_row)) {
            scan_level(level, check);
            continue;
        }
        for (int row = cells.first.y; row <= cells.last.y; ++row) {
            // When the mover is level with this row's proxies, and how far across it is by then.
            Vec2 when{0, 1};
            if (motion.y != 0) {
                const float top = level.all.bounds.low.y + (static_cast<float>(row) - 0.5F) / level.cells_per_unit.y;
                const float bottom = top + 2 / level.cells_per_unit.y + level.reach.y;
                when = {math::clamp((top - start.high.y) / motion.y, 0, 1),
                        math::clamp((bottom - start.low.y) / motion.y, 0, 1)};
            }
            const Bounds from{start.low + motion * when.x, start.high + motion * when.x};
            const Cells across = level.cells_for(from.swept(motion * (when.y - when.x)));
            scan_row(level, row, math::max(across.first.x, cells.first.x), math::min(across.last.x, cells.last.x),
                     whole.bounds, check);
        }
    }
}

} // namespace weft::detail::physics
