#pragma once

// The one door into a simulation. Replays and netcode carry exactly this.

#include <weft/core/reflect.hpp>
#include <weft/core/vec.hpp>

#include <string>
#include <vector>

namespace weft {

class ConstValue;
enum class Key : std::uint8_t;
enum class Mouse : std::uint8_t;
enum class MouseButton : std::uint8_t;
enum class PadAxis : std::uint8_t;
enum class PadButton : std::uint8_t;

inline constexpr int max_players = 64;
inline constexpr int max_actions = 64;
/// An action's value is a whole number of steps, which reach two million either side of zero.
inline constexpr int axis_steps = 1024;

namespace detail {
[[noreturn]] void refuse_action(const TypeInfo& type, std::int64_t value);
/// Throws unless it is from 0 up to `max_players`.
std::uint8_t checked_player(int player);
} // namespace detail

/// A value of the game's own enum of actions. Throws unless it is from 0 up to `max_actions`.
class ActionId {
public:
    template <class Enum>
        requires std::is_enum_v<Enum>
    constexpr ActionId(Enum action) : type_(type_of<Enum>), index_(static_cast<std::uint8_t>(action)) {
        static_assert(
            !std::is_same_v<Enum, Key> && !std::is_same_v<Enum, Mouse> && !std::is_same_v<Enum, MouseButton> &&
                !std::is_same_v<Enum, PadAxis> && !std::is_same_v<Enum, PadButton>,
            "a key or a button is not an action; bind it to one of your own, as in app.bind(Action::Fire, Key::Space)");
        const auto value = static_cast<std::int64_t>(action);
        if (value < 0 || value >= max_actions) detail::refuse_action(type_(), value);
    }

    [[nodiscard]] constexpr std::uint8_t index() const { return index_; }
    [[nodiscard]] const TypeInfo& type() const { return type_(); }
    /// The enumerator's name, or its number if it has none.
    [[nodiscard]] std::string name() const;

    friend bool operator==(ActionId a, ActionId b) { return a.index_ == b.index_ && &a.type() == &b.type(); }

private:
    const TypeInfo& (*type_)();
    std::uint8_t index_;
};

/// What one player does with one action during a tick. Presses and releases follow from the tick before.
struct ActionValue {
    static constexpr const char* type_name = "weft::ActionValue";

    std::uint8_t player = 0;
    std::uint8_t action = 0;
    bool held = false;
    bool again = false; ///< It was held in the last tick too, but was let go in between.
    IVec2 steps;        ///< Its axes, times `axis_steps`.

    friend bool operator==(const ActionValue&, const ActionValue&) = default;
};

struct Message {
    static constexpr const char* type_name = "weft::Message";

    std::uint8_t player = 0;
    std::string type;
    std::vector<std::byte> bytes; ///< As `encode` writes them.

    /// Throws if the player is out of range, or the type is not reflected or is a template with no `type_name`.
    [[nodiscard]] static Message from(ConstValue value, int player = 0);

    friend bool operator==(const Message&, const Message&) = default;
};

/// All that a tick is told.
struct TickInput {
    static constexpr const char* type_name = "weft::TickInput";

    std::vector<ActionValue> actions; ///< Those left out are at rest. Of two for one action, the later counts.
    std::vector<Message> messages;    ///< As sent.

    friend bool operator==(const TickInput&, const TickInput&) = default;
};

/// Rounds towards zero, so that no direction grows longer. NaN becomes 0, and what is out of range the nearest end.
[[nodiscard]] IVec2 quantize(Vec2 value);

} // namespace weft
