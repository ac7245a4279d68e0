#pragma once

#include "table.hpp"
#include "tick_order.hpp"

#include <weft/core/arena.hpp>

#include <array>
#include <map>
#include <unordered_map>

namespace weft::detail {

struct CommandBuffer;
struct DescentPlan;
struct WorldData;

/// The move from one table to its neighbour with one component more or fewer.
struct Edge {
    struct Move {
        const Column* from;
        const Column* to;
        std::size_t size;
    };

    Table* to = nullptr;
    const Column* added = nullptr; ///< Null for a removal.
    const Column* removed = nullptr;
    std::vector<Move> moves;
};

struct ObserverEntry {
    ObserverId id;
    ObserverOptions options;
    std::shared_ptr<const Observer> observer;
};

/// All that one world keeps for one type.
struct Component {
    const TypeInfo* type = nullptr;
    bool observed = false;
    WorldData* world = nullptr;
    std::vector<Column*> columns;        ///< By table.
    std::vector<std::uintptr_t> origins; ///< These two are the same for inline code; see `TypeState`.
    std::vector<Version*> stamps;
    std::vector<Edge> edges; ///< By table.
    Table* set = nullptr;    ///< Made with the component, if the type is sparse.
    ZeroedArray<SetRow> set_rows;
    Table* events = nullptr;
    Table* resource = nullptr;
    /// By `Change`. Replaced whole, so that an observer may add or forget observers.
    std::array<std::shared_ptr<const std::vector<ObserverEntry>>, 3> observers;

    [[nodiscard]] Column* column_in(std::uint32_t table) const {
        return table < columns.size() ? columns[table] : nullptr;
    }
    /// The row plus one, or 0.
    [[nodiscard]] std::uint32_t set_row(Entity entity) const {
        return entity.index() < set_rows.size() ? static_cast<std::uint32_t>(set_rows.data()[entity.index()]) : 0;
    }
    [[nodiscard]] bool observes(Change change) const { return observers[static_cast<std::size_t>(change)] != nullptr; }
};

using Components = std::span<Component* const>;

/// A `BundleShape` in one world.
struct BundlePlan {
    std::vector<Component*> components;
    Table* table = nullptr; ///< Null until something is spawned outside a loop.
    std::vector<ColumnState*> columns;

    struct Fill {
        const ColumnState* column;
        std::size_t offset; ///< In a command's payload.
        std::size_t size;
    };
    std::vector<Fill> fills;
};

/// A component added or removed inside a loop.
struct StagedChange {
    Component* component;
    std::byte* value;      ///< Null for a removal.
    std::uint32_t earlier; ///< The entity's change before this, plus one.
};

/// An entity that was spawned, destroyed or given other components inside a loop. Its row has not moved.
struct StagedEntity {
    Entity entity;
    Slot home{}; ///< 0 if it was spawned in the loop.
    std::uint32_t latest = 0;
    bool destroyed = false;
};

/// A change that observers are to hear of, or are hearing of.
struct Notice {
    Entity entity;
    Component* component;
    Change change;
    bool delivered = false;
};

/// A component's value. `column` is null for one that was added inside the loop that is open.
struct Place {
    std::byte* value = nullptr;
    const Column* column = nullptr;
    std::uint32_t row = 0;
};

inline Entity next_generation(Entity entity) {
    return Entity::from_bits(entity.bits() + Entity::from_parts(0, 1).bits());
}

struct WorldData : WorldState {
    WorldData(World& world, Role role);
    WorldData(const WorldData&) = delete;
    WorldData& operator=(const WorldData&) = delete;
    ~WorldData();

    World* owner;
    JobPool* jobs = nullptr;

    ZeroedArray<Slot> slot_array;
    std::vector<Table*> tables; ///< Of entities, by id.
    std::vector<Table*> sparse_sets;
    std::vector<std::unique_ptr<Table>> ordered_tables; ///< Of every kind, by kind and then key.
    std::unordered_map<Hash, Table*> tables_by_key;
    Table* free_table = nullptr;
    Table* last_shrunk = nullptr; ///< Where the last entity was destroyed, and so a guess at where the next is.
    bool careful_sets = false;    ///< Some sparse component's removal is observed.

    std::vector<TypeState> type_states;
    std::vector<SetState*> set_states;
    SetState no_set;
    std::vector<std::unique_ptr<Component>> components; ///< By `TypeIndex`.
    std::unordered_map<TypeId, Component*> components_by_id;

    std::vector<QuickSpawn> quick_spawns;
    std::vector<BundlePlan*> bundles; ///< By `ShapeIndex`.
    std::unordered_map<const BundleShape*, BundlePlan> bundles_by_shape;
    std::vector<QueryCache*> queries; ///< By `ShapeIndex`.
    std::map<std::vector<std::uint64_t>, std::unique_ptr<QueryCache>> queries_by_terms;
    std::vector<QueryCache*> writing_queries;
    std::vector<std::shared_ptr<DescentPlan>> descents;

    std::vector<StagedEntity> staged;
    std::vector<StagedChange> staged_changes;
    Arena staged_values;
    std::vector<Component*> scratch_added;
    std::vector<Component*> scratch_removed;

    std::vector<Notice> notices;
    std::size_t notices_taken = 0; ///< Those before this are in the hands of a delivery further up the stack.
    std::size_t notices_done = 0;
    std::uint32_t notice_holds = 0;
    std::vector<Notice> removals; ///< Those that observers have been told of, and that are still to happen.
    std::uint32_t observers_made = 0;
    std::uint32_t parents_set = 0; ///< Tells a walk over the hierarchy that an observer has changed it.

    std::vector<CommandBuffer*> command_buffers;
    CommandBuffer* outbox = nullptr; ///< Set while a system that has the whole world runs.
    Actor* running = nullptr; ///< The system that is running, if it may reach this world other than by its parameters.
    std::uint32_t turn = 0;
    TickOrder last_tick_order;
    std::uint64_t restores = 0;

    [[nodiscard]] Role role() const { return first_handle.role(); }

    [[nodiscard]] Component* find(TypeIndex index) const {
        const auto place = static_cast<std::size_t>(index);
        return place < components.size() ? components[place].get() : nullptr;
    }
    [[nodiscard]] Component* find(const TypeInfo& type) const { return find(record_of(type).index); }

    /// Throws if the world knows another type by the same name.
    Component& component(const TypeInfo& type);
    Component& component(TypeIndex index, const TypeDescriptor& type) {
        Component* found = find(index);
        return found != nullptr ? *found : component(type_info(type));
    }
    /// Brings what inline code reads up to date.
    void publish(const Component& component);
    /// After the table's columns have moved.
    void publish(const Table& table);

    BundlePlan& bundle(const BundleShape& shape) {
        const auto index = static_cast<std::size_t>(*shape.index);
        return index < bundles.size() && bundles[index] != nullptr ? *bundles[index] : make_bundle(shape);
    }

    Table& table(TableKind kind, Components parts);
    [[nodiscard]] std::span<const std::unique_ptr<Table>> tables_of_kind(TableKind kind) const {
        return std::ranges::equal_range(ordered_tables, kind, {}, &Table::kind);
    }
    /// Sparse components among those listed are ignored. `from` is null for an entity with no row yet.
    Table& neighbour(const Table* from, Components added, Components removed);

    void cover_slots(std::uint32_t count, std::uint32_t zeroed_from = 0) {
        if (count > slot_count) grow_slots(count, zeroed_from);
    }
    void cover_set(Component& component, Entity entity) {
        if (entity.index() < component.set_rows.size()) return;
        component.set_rows.cover(entity.index() + 1);
        publish(component);
    }

    [[nodiscard]] Entity reserve_handle() {
        if (next_index >= max_entities && free_table->count == 0) [[unlikely]]
            refuse_more_entities();
        return take_handle();
    }
    /// An index whose generations have run out is never used again.
    [[gnu::always_inline]] void release_handle(Entity entity) const {
        if (entity.generation() == max_generation) return;
        free_table->reserve(1);
        add_row(*free_table, next_generation(entity));
    }

    /// Whether a change of structure must wait for the outermost loop to end. Throws if none may be made at all.
    [[nodiscard]] bool must_stage(std::string_view action) const {
        if (loops == 0) return false;
        require_unfrozen(action);
        return true;
    }
    /// Drops every waiting command, and with `detach` refuses all further ones.
    void drop_commands(bool detach);

    void require_unfrozen(std::string_view action) const;
    void require_no_loop(std::string_view action) const;
    void require_alive(Entity entity, std::string_view action) const;
    [[noreturn]] static void refuse_more_entities();

private:
    BundlePlan& make_bundle(const BundleShape& shape);
    Table& make_table(TableKind kind, Hash key, std::vector<Component*> parts);
    void grow_slots(std::uint32_t count, std::uint32_t zeroed_from);
};

inline WorldData& data_of(WorldState& world) {
    return static_cast<WorldData&>(world);
}
inline const WorldData& data_of(const WorldState& world) {
    return static_cast<const WorldData&>(world);
}
inline WorldData& data_of(const World& world) {
    return data_of(state_of(world));
}

/// While it lives, other threads may read the world, and any change of structure throws.
class FreezeScope {
public:
    explicit FreezeScope(WorldState& world) : loop_(world), already_(world.frozen) {
        if (!already_) world.frozen = true;
    }
    FreezeScope(const FreezeScope&) = delete;
    FreezeScope& operator=(const FreezeScope&) = delete;
    ~FreezeScope() noexcept(false) {
        if (!already_) loop_.world().frozen = false;
    }

private:
    LoopScope loop_;
    bool already_;
};

/// Runs a function when the scope ends, however it ends.
template <class Function>
class Finally {
public:
    explicit Finally(Function function) : function_(std::move(function)) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    ~Finally() { function_(); }

private:
    Function function_;
};

} // namespace weft::detail
