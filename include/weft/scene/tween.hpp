#pragma once

#include <weft/core/color.hpp>
#include <weft/core/ease.hpp>
#include <weft/core/vec.hpp>
#include <weft/scene/timer.hpp>

namespace weft {

enum class Repeat : std::uint8_t {
    Once,
    Loop,     ///< Jumps back to the start.
    PingPong, ///< Goes back as it came, in as long again.
};

/// How far a tween has come.
struct TweenState {
    static constexpr const char* type_name = "weft::TweenState";

    Flicks elapsed = 0;
    float progress = 0; ///< From 0 to 1, before easing.
    bool finished = false;
};

namespace detail {

enum class Driven : std::uint8_t { Nothing, Position, Rotation, Scale, Color };

/// Only the types that are listed have a name that is text, so no other tween compiles.
template <class T, Driven Target>
inline constexpr Driven tween_name = Target;
// clang-format off
template <> inline constexpr const char* tween_name<float, Driven::Nothing> = "weft::FloatTween";
template <> inline constexpr const char* tween_name<Vec2, Driven::Nothing> = "weft::Vec2Tween";
template <> inline constexpr const char* tween_name<Vec3, Driven::Nothing> = "weft::Vec3Tween";
template <> inline constexpr const char* tween_name<Color, Driven::Nothing> = "weft::ColorValueTween";
template <> inline constexpr const char* tween_name<Vec2, Driven::Position> = "weft::PositionTween";
template <> inline constexpr const char* tween_name<float, Driven::Rotation> = "weft::RotationTween";
template <> inline constexpr const char* tween_name<Vec2, Driven::Scale> = "weft::ScaleTween";
template <> inline constexpr const char* tween_name<Color, Driven::Color> = "weft::ColorTween";
// clang-format on

bool advance_tween(TweenState& state, TimeStep step, float seconds, float delay, Repeat repeat);

} // namespace detail

/// A `float`, `Vec2`, `Vec3` or `Color` on its way from one value to another. It keeps time as a `Timer` does.
/// Advance a `Tween<T>` yourself; the engine advances the four components below.
///
///     weft::Tween<float> zoom{.from = 1, .to = 2, .seconds = 0.5F, .ease = weft::Ease::OutCubic};
///     zoom.advance(time);
///     camera.zoom = zoom.value();
template <class T, detail::Driven Target = detail::Driven::Nothing>
struct Tween {
    static constexpr const char* type_name = detail::tween_name<T, Target>;

    T from{};
    T to{};
    float seconds = 0; ///< One way. With no length, it finishes in its first step.
    Ease ease = Ease::Linear;
    Repeat repeat = Repeat::Once;
    float delay = 0; ///< Seconds at `from`, before the first time only.
    bool paused = false;
    TweenState state;

    /// Whether it finished, or came round to its start, in this step.
    bool advance(TimeStep step) { return !paused && detail::advance_tween(state, step, seconds, delay, repeat); }
    constexpr void restart() { state = {}; }

    [[nodiscard]] constexpr bool finished() const { return state.finished; }
    /// Exactly `from` at the start, and exactly `to` at the end.
    [[nodiscard]] T value() const {
        using math::lerp;
        return lerp(from, to, math::ease(ease, state.progress));
    }
};

// Components that the engine advances and applies just after `Velocity`. One that is paused or finished writes nothing.

using PositionTween = Tween<Vec2, detail::Driven::Position>;
using RotationTween = Tween<float, detail::Driven::Rotation>;
using ScaleTween = Tween<Vec2, detail::Driven::Scale>;
/// Drives `Sprite::tint` and `Shape::color`.
using ColorTween = Tween<Color, detail::Driven::Color>;

} // namespace weft
