#pragma once

// What a system can take as parameters, which are also all that it can reach.

#include <weft/ecs/events.hpp>
#include <weft/ecs/world.hpp>

namespace weft {

/// A frame system's query of the view world. Its plain `Query` reads the simulation.
template <class... Terms>
class ViewQuery : public Query<Terms...> {
    template <class Parameter>
    friend class SystemParam;

    using Query<Terms...>::Query;
};

/// A frame system's commands for the view world.
class ViewCommands : public Commands {
public:
    using Commands::Commands;
};

/// A frame system's access to the whole view world.
class ViewWorld {
public:
    explicit ViewWorld(World& world) : world_(&world) {}

    World& operator*() const { return *world_; }
    World* operator->() const { return world_; }

private:
    World* world_;
};

namespace detail {
struct System;
}

/// What a `SystemParam` declares its access to. A call that breaks a rule throws, naming the system and the type.
class SystemSetup {
public:
    using Access = detail::Access;

    explicit SystemSetup(detail::System& system) : system_(&system) {}

    /// `Role::Simulation` for a tick system, and `Role::View` for a frame system.
    [[nodiscard]] Role home() const;
    /// For a parameter's own set-up. It declares nothing. Throws if the schedule has no such world.
    [[nodiscard]] World& world(Role role) const;

    // Each returns the world in question.
    World& use_everything(Role role, Access access);
    World& use_resource(const TypeInfo& type, Access access);
    /// Events are those of the system's home world.
    World& use_events(const TypeInfo& type, Access access);
    World& use_query(Role role, const detail::QueryShape& shape);

    [[nodiscard]] detail::CommandQueue& use_commands(Role role);
    [[nodiscard]] detail::CommandQueue& outbox() const;
    [[nodiscard]] detail::Actor& actor() const;

    /// Throws "system 'NAME' runs in Phase::PHASE but " and then `problem`.
    [[noreturn]] void refuse(std::string_view problem) const;
    [[noreturn]] void refuse_missing(const TypeInfo& resource) const;
    /// The events that the system is due at this moment.
    [[nodiscard]] detail::EventSpan events_due(const TypeInfo& type) const;

private:
    detail::System* system_;
};

/// Specialise this to make a new kind of parameter. It is made once from a `SystemSetup&`, which it may copy, and its
/// `get()` is called before each run and returns an lvalue. The system may take that by value or by reference.
/// Any other `T&`, `const T&`, `T*` or `const T*` is a resource; the pointers are null while there is none.
template <class Parameter>
class SystemParam {
public:
    static constexpr bool is_resource = true;
};

template <class... Terms>
class SystemParam<Query<Terms...>> {
public:
    explicit SystemParam(SystemSetup& setup, Role role = Role::Simulation)
        : query_(detail::state_of(setup.use_query(role, detail::QueryOf<Terms...>::shape)), setup.actor()) {}

    ViewQuery<Terms...>& get() {
        if constexpr (detail::QueryOf<Terms...>::watches)
            query_.since_ = std::exchange(last_run_, detail::advance_version(*query_.state_->world));
        return query_;
    }

private:
    ViewQuery<Terms...> query_;
    detail::Version last_run_{};
};

template <class... Terms>
class SystemParam<ViewQuery<Terms...>> : public SystemParam<Query<Terms...>> {
public:
    explicit SystemParam(SystemSetup& setup) : SystemParam<Query<Terms...>>(setup, Role::View) {}
};

template <>
class SystemParam<Commands> {
public:
    explicit SystemParam(SystemSetup& setup, Role role = Role::Simulation) : commands_(setup.use_commands(role)) {}

    ViewCommands& get() { return commands_; }

private:
    ViewCommands commands_;
};

template <>
class SystemParam<ViewCommands> : public SystemParam<Commands> {
public:
    explicit SystemParam(SystemSetup& setup) : SystemParam<Commands>(setup, Role::View) {}
};

template <>
class SystemParam<ViewWorld> {
public:
    explicit SystemParam(SystemSetup& setup) : world_(setup.use_everything(Role::View, detail::Access::Write)) {}

    ViewWorld& get() { return world_; }

private:
    ViewWorld world_;
};

template <class Event>
class SystemParam<EventWriter<Event>> {
public:
    explicit SystemParam(SystemSetup& setup) : writer_(setup.outbox()) {
        setup.use_events(type_of<Event>(), detail::Access::Write);
    }

    EventWriter<Event>& get() { return writer_; }

private:
    EventWriter<Event> writer_;
};

template <class Event>
class SystemParam<EventReader<Event>> {
public:
    explicit SystemParam(SystemSetup& setup) : setup_(setup) {
        setup.use_events(type_of<Event>(), detail::Access::Read);
    }

    EventReader<Event>& get() {
        const detail::EventSpan due = setup_.events_due(type_of<Event>());
        return reader_ = EventReader<Event>({reinterpret_cast<const Event*>(due.first), due.count});
    }

private:
    SystemSetup setup_;
    EventReader<Event> reader_;
};

namespace detail {

template <class T>
class WholeWorldParam {
public:
    explicit WholeWorldParam(SystemSetup& setup) : world_(&setup.use_everything(Role::Simulation, access_of<T>)) {}

    [[nodiscard]] T& get() const { return *world_; }

private:
    T* world_;
};

template <class T>
class OptionalResourceParam {
public:
    explicit OptionalResourceParam(SystemSetup& setup) : world_(&setup.use_resource(type_of<T>(), access_of<T>)) {}

    [[nodiscard]] T* get() const { return world_->try_resource<T>(); }

private:
    World* world_;
};

template <class T>
class ResourceParam {
public:
    explicit ResourceParam(SystemSetup& setup) : setup_(setup), resource_(setup) {}

    [[nodiscard]] T& get() const {
        T* found = resource_.get();
        if (found == nullptr) setup_.refuse_missing(type_of<T>());
        return *found;
    }

private:
    SystemSetup setup_;
    OptionalResourceParam<T> resource_;
};

/// Returns nothing for a parameter that it refuses.
template <class Parameter>
auto choose_param() {
    using Referred = std::remove_reference_t<Parameter>;
    using Plain = std::remove_cv_t<Referred>;
    using Pointed = std::remove_cv_t<std::remove_pointer_t<Plain>>;
    constexpr bool by_reference = std::is_lvalue_reference_v<Parameter>;
    if constexpr (!requires { sizeof(Pointed); }) {
        static_assert(never<Parameter>, "the type of a system's parameter is only declared; include its header");
    } else if constexpr (std::is_rvalue_reference_v<Parameter>) {
        static_assert(never<Parameter>, "a system takes nothing as T&&");
    } else if constexpr (std::is_same_v<Pointed, World>) {
        static_assert(by_reference, "a system takes the world as World& or const World&");
        if constexpr (by_reference) return static_cast<WholeWorldParam<Referred>*>(nullptr);
    } else if constexpr (!requires { SystemParam<Pointed>::is_resource; }) {
        constexpr bool fits = std::is_convertible_v<decltype(std::declval<SystemParam<Pointed>&>().get()), Parameter>;
        static_assert(!std::is_pointer_v<Plain>, "only a resource can be taken by pointer; take this one by reference");
        static_assert(fits || std::is_pointer_v<Plain>, "a system must take this parameter as const T&");
        if constexpr (fits) return static_cast<SystemParam<Plain>*>(nullptr);
    } else if constexpr (std::is_pointer_v<Plain>) {
        return static_cast<OptionalResourceParam<std::remove_pointer_t<Plain>>*>(nullptr);
    } else if constexpr (by_reference) {
        return static_cast<ResourceParam<Referred>*>(nullptr);
    } else if constexpr (std::is_arithmetic_v<Plain> || std::is_same_v<Plain, Entity>) {
        static_assert(
            never<Parameter>,
            "a system is given no number or entity of its own; take const Time& for dt, and a Query for entities");
    } else {
        static_assert(never<Parameter>,
                      "a system takes a resource as T& or const T&, not a copy, and components through a Query");
    }
}

template <class Parameter>
using ParamFor = std::remove_pointer_t<decltype(choose_param<Parameter>())>;

} // namespace detail
} // namespace weft
