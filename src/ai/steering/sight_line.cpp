#include "sight_line.hpp"

#include <cmath>

// Lines are traced in whole numbers, so that one through a corner is known to be, from either end.
namespace weft::detail {
namespace {

__extension__ using SightProduct = __int128;

std::int64_t cells_before(SightProduct place, SightProduct side) {
    const SightProduct whole = place / side;
    return static_cast<std::int64_t>(whole * side > place ? whole - 1 : whole);
}

/// One axis of a line, mirrored if need be so that the line never goes backwards. Its unit is the last bit of the
/// cell's side.
struct SightAxis {
    std::int64_t side = 0;
    std::int64_t from = 0;
    std::int64_t to = 0;
    bool mirrored = false;
    std::int64_t first_cell = 0; ///< Of the map.
    std::int64_t end_cell = 0;
    std::int64_t cell = 0; ///< Where the trace has got to.

    [[nodiscard]] static std::optional<SightAxis> of(float from, float to, float origin, float side, int cells) {
        if (!(side > 0 && math::is_finite(side))) return std::nullopt;
        int exponent = 0;
        const double units_a_cell = std::frexp(static_cast<double>(side), &exponent) * 0x1p24;
        const double scale = units_a_cell / static_cast<double>(side);
        const double start = math::floor((static_cast<double>(from) - static_cast<double>(origin)) * scale);
        const double end = math::floor((static_cast<double>(to) - static_cast<double>(origin)) * scale);
        const double limit = units_a_cell * 1e9;
        if (!(math::abs(start) <= limit && math::abs(end) <= limit)) return std::nullopt;

        const bool mirrored = end < start;
        SightAxis axis{.side = static_cast<std::int64_t>(units_a_cell),
                       .from = static_cast<std::int64_t>(mirrored ? -start : start),
                       .to = static_cast<std::int64_t>(mirrored ? -end : end),
                       .mirrored = mirrored,
                       .first_cell = mirrored ? -cells : 0,
                       .end_cell = mirrored ? 0 : cells};
        axis.cell = cells_before(axis.from, axis.side);
        return axis;
    }

    [[nodiscard]] std::int64_t extent() const { return to - from; }
    [[nodiscard]] bool lies_on_an_edge() const { return from == to && from % side == 0; }
    [[nodiscard]] bool ends_in_this_cell() const { return (cell + 1) * side >= to; }
    [[nodiscard]] bool holds(std::int64_t index) const { return index >= first_cell && index < end_cell; }
    [[nodiscard]] int on_the_map(std::int64_t index) const { return static_cast<int>(mirrored ? -1 - index : index); }

    /// How far along the line it enters the present cell.
    [[nodiscard]] double entry() const {
        return cell * side <= from ? 0 : static_cast<double>(cell * side - from) / static_cast<double>(extent());
    }

    /// Skips what lies before the map. Returns false if the line ends there.
    bool enter_map(SightAxis& other) {
        if (cell >= first_cell) return true;
        if (first_cell * side >= to) return false;
        cell = first_cell;
        other.cell =
            cells_before(SightProduct{other.from} * extent() + SightProduct{cell * side - from} * other.extent(),
                         SightProduct{other.side} * extent());
        return true;
    }
};

/// Between two rows of cells, `is_wall(cell, row)`.
std::optional<double> trace_edge(SightAxis& along, std::int64_t row,
                                 FunctionRef<bool(std::int64_t, std::int64_t)> is_wall) {
    if (along.cell < along.first_cell && along.first_cell * along.side >= along.to) return std::nullopt;
    bool was_before = false;
    bool was_after = false;
    for (along.cell = math::max(along.cell, along.first_cell); along.cell < along.end_cell; ++along.cell) {
        const bool before = is_wall(along.cell, row - 1);
        const bool after = is_wall(along.cell, row);
        if ((before && (after || was_after)) || (after && was_before)) return along.entry();
        if (along.ends_in_this_cell()) break;
        was_before = before;
        was_after = after;
    }
    return std::nullopt;
}

std::optional<double> trace_cells(SightAxis& x, SightAxis& y, FunctionRef<bool(std::int64_t, std::int64_t)> is_wall) {
    if (!x.enter_map(y) || !y.enter_map(x)) return std::nullopt;
    // Below zero, the line leaves its cell by the side. At zero, by the corner.
    SightProduct lean = SightProduct{(x.cell + 1) * x.side - x.from} * y.extent() -
                        SightProduct{(y.cell + 1) * y.side - y.from} * x.extent();
    while (x.cell < x.end_cell && y.cell < y.end_cell) {
        if (is_wall(x.cell, y.cell)) return math::max(x.entry(), y.entry());
        const bool across = lean <= 0;
        const bool down = lean >= 0;
        if (across ? x.ends_in_this_cell() : y.ends_in_this_cell()) break;
        if (across) {
            ++x.cell;
            lean += SightProduct{x.side} * y.extent();
        }
        if (down) {
            ++y.cell;
            lean -= SightProduct{y.side} * x.extent();
        }
        if (across && down && is_wall(x.cell - 1, y.cell) && is_wall(x.cell, y.cell - 1)) return x.entry();
    }
    return std::nullopt;
}

} // namespace

std::optional<double> first_obstruction(const PathGrid& grid, Vec2 from, Vec2 to, FunctionRef<bool(IVec2)> opaque) {
    const IVec2 size = grid.size();
    std::optional<SightAxis> x = SightAxis::of(from.x, to.x, grid.origin.x, grid.cell_size.x, size.x);
    std::optional<SightAxis> y = SightAxis::of(from.y, to.y, grid.origin.y, grid.cell_size.y, size.y);
    if (!x || !y) return 0.0;

    const auto is_wall = [&](std::int64_t column, std::int64_t row) {
        return x->holds(column) && y->holds(row) && opaque({x->on_the_map(column), y->on_the_map(row)});
    };
    if (x->extent() == 0 && y->extent() == 0) {
        const std::int64_t left = x->lies_on_an_edge() ? x->cell - 1 : x->cell;
        const std::int64_t top = y->lies_on_an_edge() ? y->cell - 1 : y->cell;
        const bool buried =
            is_wall(left, top) && is_wall(x->cell, top) && is_wall(left, y->cell) && is_wall(x->cell, y->cell);
        return buried ? std::optional(0.0) : std::nullopt;
    }
    if (y->lies_on_an_edge()) return trace_edge(*x, y->cell, is_wall);
    if (x->lies_on_an_edge())
        return trace_edge(*y, x->cell, [&](std::int64_t row, std::int64_t column) { return is_wall(column, row); });
    return trace_cells(*x, *y, is_wall);
}

} // namespace weft::detail
