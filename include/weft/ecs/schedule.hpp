#pragma once

#include <weft/ecs/detail/system_body.hpp>

namespace weft {

class ConstValue;

/// `Start` runs once for a new game. A frame is `Controls`, then each tick that is due (`Input` to `Late`), then
/// `Frame` and `Draw`. Tick systems, `Start`'s included, write the simulation; the others read it and write the view.
enum class Phase : std::uint8_t { Start, Controls, Input, Update, Physics, Late, Frame, Draw };

/// A test of one resource, made just before a system's turn. While there is no such resource, it fails.
class Condition {
public:
    /// Always holds.
    Condition() = default;

    /// `test(const Resource&)` may capture up to 16 bytes of plain values. With `if_missing`, a resource that is not
    /// there when the schedule is prepared is an error, which ends with those words.
    template <class Resource, class Test>
    [[nodiscard]] static Condition on(Test test, const char* if_missing = nullptr) {
        constexpr bool fits = requires(const Test& held, const Resource& resource) { bool(held(resource)); };
        static_assert(fits, "a condition's test must take the resource as const T& and return bool");
        static_assert(detail::Trivial<Test> && sizeof(Test) <= sizeof(captures_) && alignof(Test) <= 8,
                      "a condition's test may capture only 16 bytes of plain values");
        Condition condition;
        condition.resource_ = &type_of<Resource>();
        condition.if_missing_ = if_missing;
        ::new (static_cast<void*>(condition.captures_)) Test(test);
        if constexpr (fits) {
            condition.test_ = [](const std::byte* captures, const std::byte* resource) -> bool {
                return detail::object_at<Test>(captures)(detail::object_at<Resource>(resource));
            };
        }
        return condition;
    }

    /// This condition, if it holds in single ticks, which a frame would miss or see twice. A system outside `Input` to
    /// `Late` is then an error when the schedule is prepared.
    [[nodiscard]] Condition for_ticks_only() const {
        Condition condition = *this;
        condition.ticks_only_ = true;
        return condition;
    }

private:
    friend struct detail::System;

    const TypeInfo* resource_ = nullptr;
    const char* if_missing_ = nullptr;
    bool ticks_only_ = false;
    bool (*test_)(const std::byte* captures, const std::byte* resource) = nullptr;
    alignas(8) std::byte captures_[16] = {};
};

struct SystemOptions {
    int priority = 0; ///< Within a phase, lower runs first, and equals in the order added.
    Condition when;
    std::string_view name; ///< For errors and timings. By default, that of the function or the type.
};

struct SystemTiming {
    std::string_view name;
    Phase phase = Phase::Update;
    std::uint64_t runs = 0;
    double seconds = 0; ///< In all.
};

/// Hears what a tick does. Override what you need.
class TickListener {
public:
    TickListener() = default;
    TickListener(const TickListener&) = default;
    TickListener& operator=(const TickListener&) = default;
    virtual ~TickListener() = default;

    /// Return true to have systems run one at a time, with `system_finished` called after each one's commands.
    [[nodiscard]] virtual bool follows_systems() const { return false; }
    virtual void system_finished(std::string_view /*name*/) {}

    /// Called as the tick ends for each event sent since the last one ended, type by type and then in the order sent.
    /// Return false to keep it from the frame systems that read its type.
    virtual bool pass_to_view(ConstValue event);
};

/// Runs systems. The result is always that of running them one by one, by phase, priority and the order added, with
/// each one's commands applied as it returns. Tick systems that cannot observe each other overlap on the simulation's
/// job pool, when they are slow enough to gain by it. Frame systems run on the calling thread.
class Schedule {
public:
    /// The worlds must outlive the schedule and stay where they are. Frame systems need a view.
    explicit Schedule(World& simulation, World* view = nullptr);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;
    ~Schedule();

    template <auto Function>
    void add_system(Phase phase, const SystemOptions& options = {}) {
        add(phase, options, detail::spell_values<Function>(), new detail::FunctionBody<Function>);
    }

    /// A lambda, or an object with `update` and perhaps `start` and `on_destroy`, each of which takes what a system
    /// can. A tick system's `update` is `const`, and its `start` runs with `Phase::Start`. A frame system's `start`
    /// runs before its first frame, after a load too.
    template <class Object>
    void add_system(Phase phase, Object object, const SystemOptions& options = {}) {
        add(phase, options, detail::spell_type<Object>(), new detail::ObjectBody<Object>(std::move(object)));
    }

    /// Sets up the systems added since it was last called, and throws for one that breaks a rule. Running does it too.
    void prepare();

    void run_start();
    void run_controls();
    void run_tick();
    void run_tick(TickListener& listener);
    /// `Frame` and then `Draw`.
    void run_frame();
    /// Calls each `on_destroy` once, last system first.
    void stop();

    /// The name of the first system whose latest update threw, or nothing.
    [[nodiscard]] std::string_view failed_system() const;

    /// In running order. Times are taken only after `measure(true)`.
    [[nodiscard]] std::vector<SystemTiming> timings() const;
    void measure(bool on);

private:
    struct Parts;

    /// Takes ownership of `body`.
    void add(Phase phase, const SystemOptions& options, const char* spelling, detail::SystemBody* body);

    Parts* parts_ = nullptr;
};

} // namespace weft
