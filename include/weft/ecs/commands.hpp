#pragma once

#include <weft/ecs/detail/command_queue.hpp>

namespace weft {

class Commands;
class World;

namespace detail {

/// What `Commands` and `ParallelCommands` have in common.
class CommandRecorder {
public:
    template <class... Ts>
    void add(Entity entity, Ts... components) const {
        check_bundle<Ts...>();
        record_values(*buffer_, Verb::Add, entity, components...);
    }

    template <class... Ts>
    void remove(Entity entity) const {
        check_removal<Ts...>();
        record_command(*buffer_, Verb::Remove, entity, &Bundle<Ts...>::shape);
    }

    void destroy(Entity entity) const { record_command(*buffer_, Verb::Destroy, entity); }

    /// If `parent` has died by then, the child is destroyed, as it would have been with it.
    void set_parent(Entity child, Entity parent) const { record_values(*buffer_, Verb::SetParent, child, parent); }

    template <class Event>
    void send(Event event) const {
        check_value<Event>();
        record_values(*buffer_, Verb::Send, {}, event);
    }

protected:
    explicit CommandRecorder(CommandQueue& buffer) : buffer_(&buffer) {}

    friend CommandQueue& queue_of(const CommandRecorder& recorder);

    CommandQueue* buffer_;
};

inline CommandQueue& queue_of(const CommandRecorder& recorder) {
    return *recorder.buffer_;
}

} // namespace detail

/// Changes to make to a world later, in the order asked for. A system's are applied as it returns. Copies share one
/// buffer. A command for an entity that has since died is dropped, and so is whatever is still waiting when the world
/// is restored or the last copy is destroyed.
class Commands : public detail::CommandRecorder {
public:
    explicit Commands(World& world);
    explicit Commands(detail::CommandQueue& buffer);
    Commands(const Commands& other) : Commands(*other.buffer_) {}
    Commands& operator=(Commands other) noexcept {
        std::swap(buffer_, other.buffer_);
        return *this;
    }
    ~Commands();

    /// The handle can be stored and given to later commands at once. It comes alive when this is applied.
    template <class... Ts>
    Entity spawn(Ts... components) const { // NOLINT(modernize-use-nodiscard)
        detail::check_bundle<Ts...>();
        return detail::record_values<true>(*buffer_, detail::Verb::Spawn, {}, components...);
    }

    /// Calls `function(World&)` in its turn, for a change that the other commands cannot express.
    template <class Function>
    void call(Function function) const {
        static_assert(std::is_invocable_v<Function&, World&>, "a deferred call takes (World&)");
        const detail::Command command{.verb = detail::Verb::Call, .consume = detail::consume_call<Function>};
        detail::move_into(detail::record_with_room(*buffer_, command, sizeof(Function), alignof(Function)), function);
    }

    /// Throws for a system's commands, which only the schedule applies.
    void apply() const;
};

/// One thread's commands inside `Query::par_each`. Its spawns have no handle until they are merged.
class ParallelCommands : public detail::CommandRecorder {
public:
    explicit ParallelCommands(detail::CommandQueue& buffer) : CommandRecorder(buffer) {}

    template <class... Ts>
    void spawn(Ts... components) const {
        detail::check_bundle<Ts...>();
        detail::record_values(*buffer_, detail::Verb::Spawn, {}, components...);
    }
};

} // namespace weft
