#pragma once

// The end of a command buffer, which inline code appends to.

#include <weft/ecs/detail/world_state.hpp>

namespace weft {
class World;
}

namespace weft::detail {

enum class Verb : std::uint8_t { Spawn, Add, Remove, Destroy, SetParent, Send, SendValue, Call };

/// Takes the function out of `payload`, and calls it unless `world` is null.
using ConsumeCall = void (*)(std::byte* payload, World* world);

struct Command {
    Verb verb;
    Entity entity;
    std::byte* payload = nullptr; ///< Null if it has no values, or they have been taken.
    union {
        const BundleShape* shape;
        const TypeInfo* event; ///< For `SendValue`.
        ConsumeCall consume;   ///< For `Call`.
    };
};

struct CommandQueue {
    /// Every payload starts at a multiple of this.
    static constexpr std::size_t payload_alignment = 8;

    Command* next = nullptr;
    Command* end = nullptr;
    std::byte* payload_next = nullptr;
    std::byte* payload_end = nullptr;
    const Actor* actor = nullptr;
    WorldState* state = nullptr; ///< Null for one thread's part of a `par_each`, and once the world is gone.
};

/// Makes room for one command and its payload, or throws if the queue may not be used.
void make_room(CommandQueue& queue, std::size_t size, std::size_t alignment);
[[nodiscard]] Entity reserve_handle(WorldState& world);

/// Records a command with room for one value, and returns that raw place.
std::byte* record_with_room(CommandQueue& queue, Command command, std::size_t size, std::size_t alignment);

template <class Function>
void consume_call(std::byte* payload, World* world) {
    Function function(std::move(object_at<Function>(payload)));
    object_at<Function>(payload).~Function();
    if constexpr (std::is_invocable_v<Function&, World&>)
        if (world != nullptr) function(*world);
}

/// Values follow each other in a payload, each at its own alignment.
constexpr std::size_t next_offset(std::size_t end, std::size_t alignment) {
    return (end + alignment - 1) & ~(alignment - 1);
}

inline void record_command(CommandQueue& queue, Verb verb, Entity entity, const BundleShape* shape = nullptr) {
    if (queue.actor->splitting || queue.next == queue.end) [[unlikely]]
        make_room(queue, 0, 1);
    *queue.next++ = {verb, entity, nullptr, {shape}};
}

template <bool ReserveHandle = false, class... Ts>
inline Entity record_values(CommandQueue& queue, Verb verb, Entity entity, Ts&... values) {
    constexpr std::size_t usual = CommandQueue::payload_alignment;
    std::size_t size = 0;
    std::size_t alignment = usual;
    ((size = next_offset(size, alignof(Ts)) + stride_of<Ts>), ...);
    ((alignment = alignof(Ts) > alignment ? alignof(Ts) : alignment), ...);
    size = size > 0 ? next_offset(size, usual) : usual;
    if (alignment > usual || queue.actor->splitting || queue.next == queue.end ||
        static_cast<std::size_t>(queue.payload_end - queue.payload_next) < size) [[unlikely]]
        make_room(queue, size, alignment);
    if constexpr (ReserveHandle)
        entity = queue.state->next_index < max_entities ? queue.state->take_handle() : reserve_handle(*queue.state);

    std::byte* const payload = std::exchange(queue.payload_next, queue.payload_next + size);
    *queue.next++ = {verb, entity, payload, {&Bundle<Ts...>::shape}};
    [[maybe_unused]] std::size_t at = 0;
    ((at = next_offset(at, alignof(Ts)), move_into(payload + at, values), at += stride_of<Ts>), ...);
    return entity;
}

} // namespace weft::detail
