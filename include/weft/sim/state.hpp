#pragma once

#include <weft/ecs/schedule.hpp>
#include <weft/sim/detail/state_name.hpp>

#include <optional>

namespace weft {

/// Which of an enum's values the game is in: a resource of the simulation, made by `add_state`. It changes between
/// ticks, so all the systems of a tick agree on it.
///
///     app.add_state(Screen::Title);
///     app.add_system<spawn_ships>(weft::Phase::Input, {.when = weft::on_enter(Screen::Playing)});
///     app.add_system<steer>(weft::Phase::Update, {.when = weft::in_state(Screen::Playing)});
///
///     void begin(const weft::Input& input, weft::State<Screen>& screen) {
///         if (input.pressed(Action::Fire)) screen.set(Screen::Playing);
///     }
template <class Enum>
    requires std::is_enum_v<Enum>
struct State {
    static constexpr const char* type_name = detail::state_name<Enum>.data();

    Enum current{};
    std::optional<Enum> next;
    std::optional<Enum> previous; ///< What it was before its last change.
    std::int64_t age = -1;        ///< Ticks since that change: 0 in the first tick, and -1 before any has run.

    /// Takes effect as the next tick begins. The last call counts. The state it is in is left and entered afresh.
    void set(Enum state) { next = state; }
};

namespace detail {

template <class Enum, class Test>
Condition on_state(Test test) {
    return Condition::on<State<Enum>>(test, "call add_state first");
}

} // namespace detail

template <class Enum>
[[nodiscard]] Condition in_state(Enum state) {
    return detail::on_state<Enum>([state](const State<Enum>& now) { return now.current == state; });
}

/// Only for `Input` to `Late`: holds in the first tick of `state`, the game's first tick included.
template <class Enum>
[[nodiscard]] Condition on_enter(Enum state) {
    return detail::on_state<Enum>([state](const State<Enum>& now) { return now.age == 0 && now.current == state; })
        .for_ticks_only();
}

/// Only for `Input` to `Late`: holds in the first tick after `state`.
template <class Enum>
[[nodiscard]] Condition on_exit(Enum state) {
    return detail::on_state<Enum>([state](const State<Enum>& now) { return now.age == 0 && now.previous == state; })
        .for_ticks_only();
}

namespace detail {

template <class Enum>
void change_state(State<Enum>& state) {
    ++state.age;
    if (!state.next) return;
    state.previous = std::exchange(state.current, *state.next);
    state.next.reset();
    state.age = 0;
}

} // namespace detail
} // namespace weft
