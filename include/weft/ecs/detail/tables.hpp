#pragma once

// The whole value of a world is its tables and how many indices it has used.

#include <weft/core/result.hpp>
#include <weft/ecs/dynamic.hpp>

namespace weft::detail {

enum class TableKind : std::uint8_t {
    Entities, ///< Those with exactly these table components.
    Sparse,   ///< Those with one sparse component.
    Free,     ///< The handles to be issued next, last first.
    Events,   ///< One type of event. The first column is `EventTurn`.
    Resource, ///< One row of one column.
};

/// When an event was sent, which decides who has yet to see it.
struct EventTurn {
    static constexpr const char* type_name = "weft::EventTurn";

    std::uint32_t system = 0; ///< The sender's place in the schedule, from 1, or 0 for before the first.
    bool last_tick = false;
};

/// Valid until the world changes.
struct TableView {
    TableKind kind = TableKind::Entities;
    std::size_t rows = 0;
    std::span<const Entity> entities; ///< Empty for events and resources.
    std::vector<ConstValue> columns;  ///< The first of each column's values, which lie side by side. A tag has one.
};

/// The tables that have rows, in an order that follows from their kinds and their types' names. Throws inside a loop.
[[nodiscard]] std::vector<TableView> tables_of(const World& world);
[[nodiscard]] std::uint32_t indices_used(const World& world);

/// Makes a simulation world from tables, exactly: the way back from `tables_of`.
class WorldBuilder {
public:
    explicit WorldBuilder(std::uint32_t indices_used);

    /// Appends default values to the table of that kind and those types, and returns the first new value of each
    /// type, to be filled in before the next call. Throws `Error` for what no world can hold, such as a repeated type.
    std::vector<Value> add_rows(TableKind kind, std::span<const TypeInfo* const> types, std::size_t rows,
                                std::span<const Entity> entities = {});

    /// Fails if handles repeat or are out of range, a sparse component has no entity, or the hierarchy is broken.
    [[nodiscard]] Result<World> finish() &&;

private:
    World world_;
};

} // namespace weft::detail
