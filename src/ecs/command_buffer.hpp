#pragma once

#include "world_data.hpp"

namespace weft::detail {

struct Command {
    Verb verb;
    Entity entity;
    std::byte* payload;
    union {
        const BundleShape* shape; ///< Null for `Destroy`, and once the values have been taken.
        const TypeInfo* event;    ///< For `SendValue`.
        ConsumeCall consume;      ///< For `Call`.
    };
};

struct CommandBuffer {
    /// Null makes one thread's part of a `par_each`.
    explicit CommandBuffer(WorldData* owner);
    CommandBuffer(const CommandBuffer&) = delete;
    CommandBuffer& operator=(const CommandBuffer&) = delete;
    ~CommandBuffer();

    WorldData* world;   ///< Null once the world is gone.
    const Actor* actor; ///< Null for a part.
    std::size_t holders = 0;
    bool scheduled = false;
    bool applying = false;
    std::size_t next = 0; ///< The commands before this have been applied.
    std::vector<Command> commands;
    Arena payloads;
    std::vector<std::unique_ptr<CommandBuffer>> parts;
    std::vector<std::byte*> places;

    void require_usable() const {
        if (actor != nullptr && (world == nullptr || actor->splitting)) [[unlikely]]
            refuse_use();
    }

    /// Returns a raw place for the event.
    std::byte* record_event(const TypeInfo& type);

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
    void apply_one(Command command);
};

} // namespace weft::detail
