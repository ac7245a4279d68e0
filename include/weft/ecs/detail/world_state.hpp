#pragma once

// The part of a world that inline code reads. The rest is in src/ecs.

#include <weft/core/reflect.hpp>
#include <weft/ecs/entity.hpp>

namespace weft::detail {

// Counters are enums because a store to a component can then never be taken to change one.

/// The world's clock for change tracking.
enum class Version : std::uint64_t {};
/// Rises whenever a change inside a loop may hide an entity from it.
enum class EditCount : std::uint32_t {};
/// Where the entity with some index lives: from the top, 27 bits of row, 17 of table and the top half of its handle.
/// It is 0 for the dead.
enum class Slot : std::uint64_t {};
/// Numbers a list of component types within the process. Never 0 once statics are initialised.
enum class ShapeIndex : std::uint32_t {};

inline constexpr unsigned stamp_bits = 20;
inline constexpr unsigned table_bits = 17;
inline constexpr unsigned row_shift = stamp_bits + table_bits;
inline constexpr std::uint64_t stamp_mask = (std::uint64_t{1} << stamp_bits) - 1;
inline constexpr std::uint32_t max_tables = 1U << table_bits;
inline constexpr std::uint32_t max_entities = 1U << (64 - row_shift);
inline constexpr unsigned block_shift = 8;
inline constexpr std::uint32_t block_rows = 1U << block_shift;

constexpr std::uint32_t table_of(Slot slot) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(slot) >> stamp_bits) & (max_tables - 1);
}
constexpr std::uint32_t row_of(Slot slot) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(slot) >> row_shift);
}
constexpr Slot make_slot(Entity entity, std::uint32_t table, std::uint32_t row) {
    return Slot{std::uint64_t{row} << row_shift | std::uint64_t{table} << stamp_bits | entity.bits() >> 32U};
}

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

/// One type's storage in one world.
struct TypeState {
    ColumnState* const* columns = nullptr; ///< By table, and null where a table lacks the type.
    std::uint32_t column_count = 0;
    std::uint32_t sparse_size = 0;
    std::uint32_t* sparse_rows = nullptr; ///< By entity index: its row in the set plus one, or 0.
    ColumnState* sparse_column = nullptr;
    TableState* quick_set = nullptr; ///< The sparse set, unless the type is observed.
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
        if (entity.index() >= slot_count) return {};
        const Slot slot = slots[entity.index()];
        return (static_cast<std::uint64_t>(slot) & stamp_mask) == entity.bits() >> 32U ? slot : Slot{};
    }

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

/// The slots of entities changed inside a loop name this table, which has no columns; so does that of the dead, 0.
inline constexpr std::uint32_t staged_table = 1;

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

template <class T, class... Ts>
inline constexpr std::size_t times_listed = (std::size_t{0} + ... + std::size_t{std::is_same_v<T, Ts>});

template <class T>
concept Link = std::is_same_v<T, Parent> || std::is_same_v<T, Children>;

template <class... Ts>
consteval bool check_bundle() {
    static_assert(((times_listed<Ts, Ts...> == 1) && ...), "an entity has at most one component of a type");
    static_assert((std::is_move_constructible_v<Ts> && ...), "a component must be movable");
    static_assert((!Link<Ts> && ...), "Parent and Children change through set_parent");
    return true;
}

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

[[nodiscard]] Entity begin_spawn(WorldState& world, const BundleShape& shape, std::byte** places);
void begin_add(WorldState& world, Entity entity, const BundleShape& shape, std::byte** places);
[[nodiscard]] std::byte* begin_add(WorldState& world, Entity entity, TypeIndex index, const TypeDescriptor& type);
void remove_component(WorldState& world, Entity entity, TypeIndex index, const TypeDescriptor& type);
void deliver_notices(WorldState& world);
void destroy_entity(WorldState& world, Entity entity);
[[nodiscard]] std::byte* find_component(WorldState& world, Entity entity, TypeIndex index, const TypeDescriptor& type,
                                        Access access);
[[nodiscard]] std::byte* require_component(WorldState& world, Entity entity, TypeIndex index,
                                           const TypeDescriptor& type, Access access);
void apply_staged(WorldState& world);

/// Finds a component without a call. Null means that there is none, or that only `find_component` can tell.
template <class T>
[[gnu::always_inline]] inline T* find_quickly(WorldState& world, Entity entity) {
    using Plain = std::remove_const_t<T>;
    static_assert(!Link<T>, "Parent and Children change through set_parent; ask for them as const");
    const Slot slot = world.slot_of(entity);
    const TypeState* type = world.find_type(type_index<Plain>);
    if (type == nullptr) return nullptr;
    const ColumnState* column = nullptr;
    std::uint32_t row = 0;
    if constexpr (Sparse<Plain>) {
        if (table_of(slot) <= staged_table || entity.index() >= type->sparse_size) return nullptr;
        row = type->sparse_rows[entity.index()];
        if (row-- == 0) return nullptr;
        column = type->sparse_column;
    } else {
        if (table_of(slot) >= type->column_count) return nullptr;
        column = type->columns[table_of(slot)];
        if (column == nullptr) return nullptr;
        row = row_of(slot);
    }
    if constexpr (!std::is_const_v<T> && !Tag<Plain>) stamp(column->stamps[row >> block_shift], world.version);
    T* found = reinterpret_cast<T*>(column->data + row * stride_of<Plain>);
    if (found == nullptr) __builtin_unreachable();
    return found;
}

template <class T>
[[gnu::always_inline]] inline T* try_get(WorldState& world, Entity entity) {
    T* found = find_quickly<T>(world, entity);
    if (found != nullptr || (!world.has_staged && type_index<std::remove_const_t<T>> != TypeIndex{})) return found;
    return reinterpret_cast<T*>(
        find_component(world, entity, type_index<std::remove_const_t<T>>, *descriptor_of<T>, access_of<T>));
}

template <class T>
[[gnu::always_inline]] inline T& get(WorldState& world, Entity entity) {
    if (T* found = find_quickly<T>(world, entity)) [[likely]]
        return *found;
    return *reinterpret_cast<T*>(
        require_component(world, entity, type_index<std::remove_const_t<T>>, *descriptor_of<T>, access_of<T>));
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
