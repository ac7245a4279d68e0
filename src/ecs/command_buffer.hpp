#pragma once

#include "world_data.hpp"

namespace weft::detail {

struct CommandBuffer : CommandQueue {
    /// Null makes one thread's part of a `par_each`.
    explicit CommandBuffer(WorldData* owner);
    CommandBuffer(const CommandBuffer&) = delete;
    CommandBuffer& operator=(const CommandBuffer&) = delete;
    ~CommandBuffer();

    WorldData* world; ///< Null for a part, and once the world is gone.
    bool detached = false;
    std::size_t holders = 0;
    bool scheduled = false;
    bool applying = false;
    std::size_t applied = 0;
    std::vector<Command> commands; ///< Those before `next` are in use.
    Arena payloads;
    std::vector<std::unique_ptr<CommandBuffer>> parts;
    std::vector<std::byte*> places;

    void require_usable() const {
        if (detached || actor->splitting) [[unlikely]]
            refuse_use();
    }

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(next - commands.data()); }

    /// If an observer throws, the commands after its own stay waiting.
    void apply();
    /// The handles of dropped spawns are given back, unless the world is about to forget that it issued them.
    void discard(bool release_handles);
    void detach();

    void make_parts(std::size_t count);
    void merge_parts();
    void discard_parts();

private:
    [[noreturn]] void refuse_use() const;
    void drop_waiting(bool release_handles);
    [[nodiscard]] bool spawn_quickly(const Command& command) const;
    void apply_one(Command command);
};

inline CommandBuffer& buffer_of(CommandQueue& queue) {
    return static_cast<CommandBuffer&>(queue);
}
inline CommandBuffer& buffer_of(const Commands& commands) {
    return buffer_of(queue_of(commands));
}

/// The actor of commands that belong to no system or world.
inline constexpr Actor nobody;

} // namespace weft::detail
