#pragma once

#include <weft/ecs/detail/world_state.hpp>

namespace weft {

class Commands;
class World;

namespace detail {

struct CommandBuffer;

enum class Verb : std::uint8_t { Spawn, Add, Remove, Destroy, SetParent, Send, SendValue, Call };

/// Values follow each other in a payload, each at its own alignment.
constexpr std::size_t next_offset(std::size_t end, std::size_t alignment) {
    return (end + alignment - 1) & ~(alignment - 1);
}

struct Recorded {
    Entity entity;
    std::byte* payload;
};

/// Reserves a handle for a `Spawn`, unless the buffer is one thread's part of a `par_each`.
Recorded record_command(CommandBuffer& buffer, Verb verb, Entity entity, const BundleShape& shape, std::size_t size,
                        std::size_t alignment);
void record_command(CommandBuffer& buffer, Verb verb, Entity entity, const BundleShape* shape = nullptr);

/// Takes the function out of `payload`, and calls it unless `world` is null.
using ConsumeCall = void (*)(std::byte* payload, World* world);
/// Returns a raw place for the function.
std::byte* record_call(CommandBuffer& buffer, ConsumeCall consume, std::size_t size, std::size_t alignment);

template <class Function>
void consume_call(std::byte* payload, World* world) {
    Function function(std::move(object_at<Function>(payload)));
    object_at<Function>(payload).~Function();
    if (world != nullptr) function(*world);
}

template <class... Ts>
Entity record_values(CommandBuffer& buffer, Verb verb, Entity entity, Ts&... values) {
    std::size_t size = 0;
    std::size_t alignment = 1;
    ((size = next_offset(size, alignof(Ts)) + stride_of<Ts>,
      alignment = alignof(Ts) > alignment ? alignof(Ts) : alignment),
     ...);
    const Recorded recorded = record_command(buffer, verb, entity, Bundle<Ts...>::shape, size, alignment);
    [[maybe_unused]] std::size_t at = 0;
    ((at = next_offset(at, alignof(Ts)), move_into(recorded.payload + at, values), at += stride_of<Ts>), ...);
    return recorded.entity;
}

/// What `Commands` and `ParallelCommands` have in common.
class CommandRecorder {
public:
    template <class... Ts>
    void add(Entity entity, Ts... components) const {
        static_assert(check_bundle<Ts...>());
        record_values(*buffer_, Verb::Add, entity, components...);
    }

    template <class... Ts>
    void remove(Entity entity) const {
        static_assert(check_bundle<Ts...>());
        record_command(*buffer_, Verb::Remove, entity, &Bundle<Ts...>::shape);
    }

    void destroy(Entity entity) const { record_command(*buffer_, Verb::Destroy, entity); }

    /// If `parent` has died by then, the child is destroyed, as it would have been with it.
    void set_parent(Entity child, Entity parent) const { record_values(*buffer_, Verb::SetParent, child, parent); }

    template <class Event>
    void send(Event event) const {
        record_values(*buffer_, Verb::Send, {}, event);
    }

protected:
    explicit CommandRecorder(CommandBuffer& buffer) : buffer_(&buffer) {}

    friend CommandBuffer& buffer_of(const CommandRecorder& recorder);

    CommandBuffer* buffer_;
};

inline CommandBuffer& buffer_of(const CommandRecorder& recorder) {
    return *recorder.buffer_;
}

} // namespace detail

/// Changes to make to a world later, in the order asked for. A system's are applied as it returns. Copies share one
/// buffer. A command for an entity that has since died is dropped, and so is whatever is still waiting when the world
/// is restored or the last copy is destroyed.
class Commands : public detail::CommandRecorder {
public:
    explicit Commands(World& world);
    explicit Commands(detail::CommandBuffer& buffer);
    Commands(const Commands& other) : Commands(*other.buffer_) {}
    Commands& operator=(Commands other) noexcept {
        std::swap(buffer_, other.buffer_);
        return *this;
    }
    ~Commands();

    /// The handle can be stored and given to later commands at once. It comes alive when this is applied.
    template <class... Ts>
    Entity spawn(Ts... components) const { // NOLINT(modernize-use-nodiscard)
        static_assert(detail::check_bundle<Ts...>());
        return detail::record_values(*buffer_, detail::Verb::Spawn, {}, components...);
    }

    /// Calls `function(World&)` in its turn, for a change that the other commands cannot express.
    template <class Function>
    void call(Function function) const {
        detail::move_into(
            detail::record_call(*buffer_, detail::consume_call<Function>, sizeof(Function), alignof(Function)),
            function);
    }

    /// Throws for a system's commands, which only the schedule applies.
    void apply() const;
};

/// One thread's commands inside `Query::par_each`. Its spawns have no handle until they are merged.
class ParallelCommands : public detail::CommandRecorder {
public:
    explicit ParallelCommands(detail::CommandBuffer& buffer) : CommandRecorder(buffer) {}

    template <class... Ts>
    void spawn(Ts... components) const {
        static_assert(detail::check_bundle<Ts...>());
        detail::record_values(*buffer_, detail::Verb::Spawn, {}, components...);
    }
};

} // namespace weft
