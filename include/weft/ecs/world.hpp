#pragma once

#include <weft/core/error.hpp>
#include <weft/core/hash.hpp>
#include <weft/ecs/detail/world_calls.hpp>
#include <weft/ecs/query.hpp>
#include <weft/ecs/snapshot.hpp>
#include <weft/ecs/sparse_set.hpp>

namespace weft {

class JobPool;

namespace detail {
WorldState& state_of(const World& world);
}

/// Entities, their components, resources and pending events: one value that can be copied, compared and saved.
/// Any movable type is a component, with no registration. Every handle is checked, and misuse throws `Error`.
///
/// A reference to a component lasts until the next spawn, add, remove or destroy, or to the end of the outermost
/// loop. One that can be written also ends at the next snapshot, hash or restore. A world is used from one thread at a
/// time, apart from what `par_each` and the schedule arrange.
class World {
public:
    explicit World(Role role = Role::Simulation);
    /// Queries and commands follow the contents. The world moved from can only be assigned or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] Role role() const { return state_->first_handle.role(); }

    /// The threads for `par_each` and the schedule. The pool must outlive its use. Null, the default, is this thread.
    void use_jobs(JobPool* jobs);

    // Entities. Each call is O(1) in the size of the world.

    template <class... Ts>
    Entity spawn(Ts... components);

    /// One entity for each element of some contiguous ranges, which must be equally long.
    template <class... Ranges>
        requires(sizeof...(Ranges) > 0)
    std::vector<Entity> spawn_many(const Ranges&... components);

    /// Destroys its descendants first. Does nothing to the dead.
    void destroy(Entity entity) { detail::destroy_entity(*state_, entity); }

    [[nodiscard]] bool alive(Entity entity) const { return state_->slot_of(entity) != detail::Slot{}; }
    /// How many are alive, disabled ones included. O(tables).
    [[nodiscard]] std::size_t size() const;

    // Components.

    /// Replaces those that the entity already has. Throws if it is dead.
    template <class... Ts>
    void add(Entity entity, Ts... components);

    /// Does nothing for a component that is not there, or an entity that is dead.
    template <class... Ts>
    void remove(Entity entity);

    template <class T>
    [[nodiscard]] SparseSet<T> sparse_set() {
        return SparseSet<T>(*state_);
    }

    template <class T>
    [[nodiscard]] bool has(Entity entity) const {
        return detail::try_get<const detail::Named<T>>(*state_, entity) != nullptr;
    }

    /// Throws if the entity is dead or has none. Ask for `const T` to read, so that snapshots can skip it.
    template <class T>
    [[nodiscard]] T& get(Entity entity) {
        return detail::get<detail::Named<T>>(*state_, entity);
    }
    template <class T>
    [[nodiscard]] const T& get(Entity entity) const {
        return detail::get<const detail::Named<T>>(*state_, entity);
    }

    template <class T>
    [[nodiscard]] T* try_get(Entity entity) {
        return detail::try_get<detail::Named<T>>(*state_, entity);
    }
    template <class T>
    [[nodiscard]] const T* try_get(Entity entity) const {
        return detail::try_get<const detail::Named<T>>(*state_, entity);
    }

    /// O(tables) the first time that these terms are asked for, and O(1) after.
    template <class... Terms>
    [[nodiscard]] Query<Terms...> query() {
        return {*state_, state_->user};
    }
    template <class... Terms>
        requires(!detail::QueryOf<Terms...>::writes)
    [[nodiscard]] Query<Terms...> query() const {
        return {*state_, state_->user};
    }

    // Resources: at most one of each type, whose address never changes.

    /// Replaces the one that is there. A view world takes only types with `static constexpr bool view = true`, and a
    /// simulation only others.
    template <class T>
    T& insert_resource(T value) {
        detail::check_value<T>();
        std::byte* place = detail::begin_insert_resource(*state_, type_of<T>());
        detail::move_into(place, value);
        return detail::object_at<T>(place);
    }

    template <class T>
    void remove_resource() {
        remove_resource(type_of<T>());
    }
    void remove_resource(const TypeInfo& type);

    /// Throws if there is none.
    template <class T>
    [[nodiscard]] T& resource() {
        using Resource = detail::Named<T>;
        if (Resource* found = try_resource<Resource>()) return *found;
        return detail::object_at<Resource>(detail::require_resource(*state_, *detail::descriptor_of<Resource>));
    }
    template <class T>
    [[nodiscard]] const T& resource() const {
        return const_cast<World*>(this)->resource<const T>();
    }

    template <class T>
    [[nodiscard]] T* try_resource() {
        const detail::TypeIndex index = detail::type_index<std::remove_const_t<detail::Named<T>>>;
        if (index == detail::TypeIndex{})
            return reinterpret_cast<T*>(detail::find_resource(*state_, *detail::descriptor_of<T>));
        const detail::TypeState* type = state_->find_type(index);
        return type == nullptr ? nullptr : reinterpret_cast<T*>(type->resource);
    }
    template <class T>
    [[nodiscard]] const T* try_resource() const {
        return const_cast<World*>(this)->try_resource<const T>();
    }

    // Events. Systems use EventWriter and EventReader.

    /// Every system that reads this type sees the event once, on its next turn.
    template <class Event>
    void send(Event event) {
        detail::check_value<Event>();
        detail::move_into(detail::begin_send(*state_, type_of<Event>()), event);
    }

    // Hierarchy.

    /// Makes `child` the last child of `parent`, or the one before its child `before`. A parent of `Entity{}` makes it
    /// a root. Throws if any of them is dead, or if it would make a cycle. O(1) for a leaf, and O(depth) otherwise.
    void set_parent(Entity child, Entity parent, Entity before = {});
    /// `Entity{}` for a root.
    [[nodiscard]] Entity parent(Entity child) const;
    /// In order. To walk them without allocating, follow `Children::first` and `Parent::next_sibling`.
    [[nodiscard]] std::vector<Entity> children(Entity parent) const;

    /// Calls `combine(const Local&, const Global* parent, Global&)` for each entity that has both, disabled or not,
    /// after the nearest ancestor that has both. `parent` is that ancestor's, or null. It counts as a loop, whose
    /// changes to the world are not seen until the next call.
    template <class Local, class Global, class Combine>
    void propagate(Combine combine);

    // Observers. They are code, not part of the value: a restore keeps them and runs none.

    /// Calls `observer(World&, Entity, T&)` at each such change to a `T` on an entity that is not `Disabled`, after
    /// those added before it. It may change the world, as a loop may.
    template <class T, class Function>
    ObserverId observe(Change change, Function observer, const ObserverOptions& options = {}) {
        return detail::add_observer(*state_, change, type_of<T>(), options,
                                    new detail::TypedObserver<T, Function>(std::move(observer)));
    }
    void forget(ObserverId observer);

    /// Observers of what `changes` adds or replaces wait until it returns, and so see all of it.
    void as_one(FunctionRef<void()> changes);

    // The world as a value. These throw inside a loop, in a view world, or if a type that is held is not reflected.
    // Each costs as much as the blocks of 256 rows that may have changed since it was last called.

    [[nodiscard]] Snapshot snapshot() const;
    /// Handles, row order and the handles still to be issued all become what they were.
    void restore(const Snapshot& snapshot);
    /// The same for equal worlds, on every platform.
    [[nodiscard]] Hash hash() const;

private:
    friend detail::WorldState& detail::state_of(const World& world);

    template <class... Ts>
    [[gnu::noinline]] Entity spawn_slowly(Ts... components);

    detail::WorldState* state_ = nullptr;
};

inline detail::WorldState& detail::state_of(const World& world) {
    return *world.state_;
}

} // namespace weft

#include <weft/ecs/detail/world_inline.hpp>
