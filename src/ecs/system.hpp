#pragma once

#include "world_data.hpp"

#include <weft/ecs/detail/system_spans.hpp>

namespace weft::detail {

/// All that a system can reach.
struct Reach {
    enum class Kind : std::uint8_t { Component, Resource, Events };

    struct Use {
        Kind kind;
        const TypeInfo* type;
        Access access;
        const QueryCache* query = nullptr;
    };

    std::vector<Use> uses;
    bool everything = false;
    bool commands = false;

    /// Whether one of the two could see what the other writes.
    [[nodiscard]] bool conflicts_with(const Reach& other) const;
};

struct System {
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    ~System();

    std::string name;
    Phase phase = Phase::Update;
    int priority = 0;
    std::size_t added = 0; ///< Its place in the order added.
    Condition condition;
    std::array<World*, 2> worlds{}; ///< By `Role`.
    std::unique_ptr<SystemBody> body;

    Actor actor;
    std::optional<Commands> outbox;
    std::optional<Commands> commands;
    std::array<std::unique_ptr<BoundCall>, 3> calls; ///< By `Hook`.
    Reach reach;
    bool unfinished = false; ///< Its update is running, or threw the last time that it ran.
    bool started = false;
    bool stopped = false;

    std::uint32_t turn = 0;      ///< Its place in a tick or a frame, from 1. That of a `Start` system is 0.
    std::uint32_t last_turn = 0; ///< The same in the tick before, which decides the pending events that it has seen.
    std::size_t wave = 0;
    double usual_seconds = 1e-3; ///< High at first, so that threads are tried.
    std::uint64_t runs = 0;
    double seconds = 0;
    std::optional<SystemSpan> span; ///< Of its latest update, if that ran and was timed.

    [[nodiscard]] Role home() const {
        return phase == Phase::Controls || phase >= Phase::Frame ? Role::View : Role::Simulation;
    }
    [[nodiscard]] World& world(Role role) const;
    [[noreturn]] void refuse(std::string_view problem) const;

    /// Sets up its parameters, once.
    void bind();
    /// Runs its update if its condition holds. Any thread may, while the world is frozen.
    void update(bool timed);
    /// For a `SystemWatch`: reports its latest update, with its commands if they began when that ended.
    void report_span(bool with_commands) const;
    /// Sends its events and applies its commands.
    void finish();
    void abandon();
    /// Runs one function from start to finish on this thread.
    void run_alone(Hook hook, bool timed = false);
};

} // namespace weft::detail
