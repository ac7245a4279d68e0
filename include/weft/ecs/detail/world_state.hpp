#pragma once

// The part of a world that inline code reads. The rest is in src/ecs.

#include <weft/core/reflect.hpp>
#include <weft/ecs/detail/type_checks.hpp>

namespace weft::detail {

// Counters are enums because a store to a component can then never be taken to change one.

/// The world's clock for change tracking.
enum class Version : std::uint64_t {};
/// Rises whenever a change inside a loop may hide an entity from it.
enum class EditCount : std::uint32_t {};
/// Where the entity with some index lives: from the top, 20 bits of its handle's generation and role, 17 of table and
/// 27 of row. It is 0 for the dead.
enum class Slot : std::uint64_t {};
/// An entity's row in a sparse set plus one, or 0 if it has none.
enum class SetRow : std::uint32_t {};
/// Numbers a list of component types within the process. Never 0 once statics are initialised.
enum class ShapeIndex : std::uint32_t {};

inline constexpr unsigned row_bits = 27;
inline constexpr unsigned table_bits = 17;
inline constexpr unsigned generation_bits = 19;
inline constexpr unsigned location_bits = table_bits + row_bits;
inline constexpr std::uint32_t max_tables = 1U << table_bits;
inline constexpr std::uint32_t max_entities = 1U << row_bits;
inline constexpr std::uint32_t max_generation = (1U << generation_bits) - 1;
inline constexpr unsigned block_shift = 8;
inline constexpr std::uint32_t block_rows = 1U << block_shift;

/// The slots of entities changed inside a loop name this table, which has no columns; so does that of the dead, 0.
inline constexpr std::uint32_t staged_table = 1;

constexpr std::uint32_t table_of(Slot slot) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(slot) >> row_bits) & (max_tables - 1);
}
constexpr std::uint32_t row_of(Slot slot) {
    return static_cast<std::uint32_t>(slot) & (max_entities - 1);
}
constexpr Slot make_slot(Entity entity, std::uint64_t table, std::uint64_t row) {
    return Slot{entity.bits() >> 32U << location_bits | table << row_bits | row};
}

/// The index, or a number beyond any index if the handle has bits that no world sets.
constexpr std::uint64_t checked_index(Entity entity) {
    return entity.bits() & ~Entity::from_parts(0, max_generation, Role::View).bits();
}

/// A slot with a handle's generation cancelled out. If they differ, the table is beyond any table, so the one bounds
/// check that must wait for the slot to arrive from memory checks the handle too.
struct Location {
    std::uint64_t bits;

    constexpr Location(Slot slot, Entity entity)
        : bits(static_cast<std::uint64_t>(slot) ^ static_cast<std::uint64_t>(make_slot(entity, 0, 0))) {}

    [[nodiscard]] constexpr std::uint64_t table() const { return bits >> row_bits; }
    [[nodiscard]] constexpr std::uint64_t row() const { return bits & (max_entities - 1); }
    /// Alive, and not changed by any open loop.
    [[nodiscard]] constexpr bool settled() const {
        return table() - (staged_table + 1) < max_tables - (staged_table + 1);
    }
};

/// Threads that share a block all store the same version.
inline void stamp(Version& target, Version now) {
    __atomic_store(&target, &now, __ATOMIC_RELAXED);
}

struct ColumnState {
    std::byte* data = nullptr;
    Version* stamps = nullptr; ///< When write access was last granted to each block of rows.
};

struct TableState {
    Entity* entities = nullptr;
    Version* stamps = nullptr; ///< When each block last had a row put in or moved.
    std::uint32_t count = 0;
    std::uint32_t capacity = 0;
    std::uint32_t id = 0;
};

/// What a table adds when it is a sparse set.
struct SetState : TableState {
    std::uint32_t covered = 0; ///< The length of `row_by_index`, which is never more than the world's count of slots.
    std::uint32_t quick_covered = 0; ///< The same, or 0 if the type is observed.
    SetRow* row_by_index = nullptr;
    ColumnState dense;
};

/// The origin of a column that a table lacks. Columns are aligned, so no true origin is odd.
inline constexpr std::uintptr_t no_column = 1;

/// One type's storage in one world.
struct TypeState {
    /// By table: a value is at its column's origin plus its `Location` times its size, which needs no row cut out.
    const std::uintptr_t* origins = nullptr;
    Version* const* stamps = nullptr;
    std::uint64_t column_count = 0;
    std::byte* resource = nullptr;
};

/// Where a list of components goes, when nothing but a new row is needed.
struct QuickSpawn {
    TableState* table = nullptr;
    ColumnState* const* columns = nullptr;
};

/// A system, or whoever uses a world directly.
struct Actor {
    bool splitting = false; ///< It is inside `par_each`.
};

struct WorldState {
    Slot* slots = nullptr;
    std::uint32_t slot_count = 0;
    std::uint32_t next_index = 0;
    TableState* free_handles = nullptr; ///< Each is already in its next generation.
    Entity first_handle;                ///< Index 0 in its first generation.
    TypeState* types = nullptr;
    SetState* const* sets = nullptr; ///< By type too. Those with no set have an empty one.
    QuickSpawn* spawns = nullptr;
    std::uint32_t type_count = 0;
    std::uint32_t spawn_count = 0;
    Version version{1};
    EditCount edits{};
    std::uint32_t loops = 0; ///< While any is open, rows stay where they are.
    bool frozen = false;     ///< Other threads may be reading, so nothing may be added or removed at all.
    bool has_staged = false;
    bool has_notices = false;
    Actor user;

    /// 0 unless `entity` is alive.
    [[nodiscard]] Slot slot_of(Entity entity) const {
        if (checked_index(entity) >= slot_count) return {};
        const Slot slot = slots[checked_index(entity)];
        return Location(slot, entity).table() < max_tables ? slot : Slot{};
    }

    /// Place 0 is always empty. Falling back on it needs no branch, which would keep loads inside the caller's loop.
    [[nodiscard]] std::uint32_t place_of(TypeIndex index) const {
        const auto place = static_cast<std::uint32_t>(index);
        return place & -static_cast<std::uint32_t>(place < type_count);
    }

    [[nodiscard]] SetState& set_of(TypeIndex index) const { return *sets[place_of(index)]; }

    [[nodiscard]] TypeState* find_type(TypeIndex index) const {
        return static_cast<std::uint32_t>(index) < type_count ? types + static_cast<std::uint32_t>(index) : nullptr;
    }

    /// The caller sees to it that a fresh index has a slot before the entity comes alive.
    [[nodiscard]] Entity take_handle() {
        if (free_handles->count > 0) return free_handles->entities[--free_handles->count];
        return Entity::from_bits(first_handle.bits() + next_index++);
    }

    /// The table must have room, and the caller fills in its columns.
    std::uint32_t add_row(TableState& table, Entity entity) const {
        const std::uint32_t row = table.count++;
        table.entities[row] = entity;
        table.stamps[row >> block_shift] = version;
        return row;
    }
};

/// A list of types that are spawned, added or removed together.
struct BundleShape {
    const TypeDescriptor* const* types;
    std::uint32_t count;
    const ShapeIndex* index;
};

[[nodiscard]] ShapeIndex enrol_shape(Descriptors types);

template <class... Ts>
struct Bundle {
    static constexpr const TypeDescriptor* types[sizeof...(Ts) + 1] = {&descriptor<Ts>...};
    static inline const ShapeIndex index = enrol_shape({&descriptor<Ts>...});
    static constexpr BundleShape shape{types, sizeof...(Ts), &index};
};

template <class T>
inline constexpr std::size_t stride_of = Tag<T> ? 0 : sizeof(T);

/// A move that throws would leave a row half made, so it ends the program instead.
template <class T>
void move_into(std::byte* place, T& value) noexcept {
    if constexpr (!Tag<T>) ::new (static_cast<void*>(place)) T(static_cast<T&&>(value));
}

template <class... Ts>
void move_all_into([[maybe_unused]] std::byte* const* places, Ts&... values) noexcept {
    (move_into(*places++, values), ...);
}

enum class Access : std::uint8_t { Read, Write };

template <class T>
inline constexpr Access access_of = std::is_const_v<T> ? Access::Read : Access::Write;

// The compiled paths. Those that take `places` or return a place leave it raw, for the caller to move a value into.

[[nodiscard]] Entity begin_spawn(WorldState& state, const BundleShape& shape, std::byte** places);
void begin_add(WorldState& state, Entity entity, const BundleShape& shape, std::byte** places);
[[nodiscard]] std::byte* begin_add(WorldState& state, Entity entity, TypeIndex index, const TypeDescriptor& type);
void remove_component(WorldState& state, Entity entity, TypeIndex index, const TypeDescriptor& type);
void deliver_notices(WorldState& state);
void destroy_entity(WorldState& state, Entity entity);
/// Pure, and apart from the refusal, so that a loop of reads has no call that might change the world.
[[gnu::pure, gnu::cold]] [[nodiscard]] const std::byte*
find_to_read(const WorldState& world, Entity entity, TypeIndex index, const TypeDescriptor& type) noexcept;
[[nodiscard]] std::byte* find_to_write(const WorldState& world, Entity entity, TypeIndex index,
                                       const TypeDescriptor& type);
[[noreturn]] void refuse_get(WorldState& state, Entity entity, const TypeDescriptor& type);
void apply_staged(WorldState& state);

/// Finds a component without a call. Null means that there is none, or that only `find_slowly` can tell.
template <class T>
[[gnu::always_inline]] inline T* find_quickly(WorldState& world, Entity entity) {
    using Plain = std::remove_const_t<T>;
    static_assert(!Link<T>, "Parent and Children change through set_parent; ask for them as const");
    constexpr bool writes = !std::is_const_v<T> && !Tag<Plain>;
    const std::uint32_t type_place = world.place_of(type_index<Plain>);
    const std::uint64_t index = checked_index(entity);
    T* found = nullptr;
    if constexpr (Sparse<Plain>) {
        const SetState& set = *world.sets[type_place];
        if (index >= set.covered) return nullptr;
        auto row = static_cast<std::uint64_t>(set.row_by_index[index]);
        if (!Location(world.slots[index], entity).settled() || row-- == 0) return nullptr;
        if constexpr (writes) stamp(set.dense.stamps[row >> block_shift], world.version);
        found = reinterpret_cast<T*>(set.dense.data + row * stride_of<Plain>);
    } else {
        // Read before any test, so that a loop of reads can keep them in registers.
        const auto [origins, stamps, column_count, resource] = world.types[type_place];
        const Slot* slots = world.slots;
        if (index >= world.slot_count) return nullptr;
        const Location location(slots[index], entity);
        if (location.table() >= column_count) return nullptr;
        const std::uintptr_t origin = origins[location.table()];
        if (origin == no_column) return nullptr;
        if constexpr (writes) stamp(stamps[location.table()][location.row() >> block_shift], world.version);
        found = reinterpret_cast<T*>(origin + location.bits * stride_of<Plain>); // NOLINT(performance-no-int-to-ptr)
    }
    if (found == nullptr) __builtin_unreachable();
    return found;
}

template <class T>
[[gnu::always_inline]] inline T* find_slowly(WorldState& world, Entity entity) {
    const TypeIndex index = type_index<std::remove_const_t<T>>;
    if constexpr (std::is_const_v<T>)
        return reinterpret_cast<T*>(find_to_read(world, entity, index, *descriptor_of<T>));
    else
        return reinterpret_cast<T*>(find_to_write(world, entity, index, *descriptor_of<T>));
}

template <class T>
[[gnu::always_inline]] inline T* try_get(WorldState& world, Entity entity) {
    T* found = find_quickly<T>(world, entity);
    if (found != nullptr || (!world.has_staged && type_index<std::remove_const_t<T>> != TypeIndex{})) return found;
    return find_slowly<T>(world, entity);
}

template <class T>
[[gnu::always_inline]] inline T& get(WorldState& world, Entity entity) {
    if (T* found = find_quickly<T>(world, entity)) [[likely]]
        return *found;
    T* found = find_slowly<T>(world, entity);
    if (found == nullptr) refuse_get(world, entity, *descriptor_of<T>);
    return *found;
}

/// Holds rows in place while it lives. The last to end applies what was changed meanwhile.
class LoopScope {
public:
    [[gnu::always_inline]] explicit LoopScope(WorldState& world) : world_(&world), counted_(!world.frozen) {
        if (counted_) ++world.loops;
    }
    LoopScope(const LoopScope&) = delete;
    LoopScope& operator=(const LoopScope&) = delete;
    [[gnu::always_inline]] ~LoopScope() noexcept(false) {
        if (counted_ && --world_->loops == 0 && world_->has_staged) [[unlikely]]
            apply_staged(*world_);
    }

    [[gnu::always_inline]] [[nodiscard]] WorldState& world() const { return *world_; }

private:
    WorldState* world_;
    bool counted_;
};

} // namespace weft::detail
