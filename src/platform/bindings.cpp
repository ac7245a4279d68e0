#include <weft/platform/bindings.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

// Two thresholds, so that a stick trembling about one of them makes one press.
constexpr float press_at = 0.5F;
constexpr float release_at = 0.35F;

float past_dead_zone(float reach, float dead_zone) {
    return math::clamp((reach - dead_zone) / (1 - dead_zone), 0, 1);
}

/// How far each kind of control is pushed.
struct Reading {
    const Devices* devices;
    int pad; ///< -1 for none.

    Vec2 operator()(Key key) const { return {devices->held(key) ? 1.0F : 0.0F, 0}; }
    Vec2 operator()(MouseButton button) const { return {devices->held(button) ? 1.0F : 0.0F, 0}; }
    Vec2 operator()(PadButton button) const { return {devices->held(button, pad) ? 1.0F : 0.0F, 0}; }
    Vec2 operator()(const ButtonPair& pair) const { return {of(pair.positive) - of(pair.negative), 0}; }
    Vec2 operator()(const ButtonCross& cross) const {
        return {of(cross.right) - of(cross.left), of(cross.down) - of(cross.up)};
    }

    Vec2 operator()(const Stick& stick) const {
        const Vec2 raw{devices->axis(stick.x, pad), devices->axis(stick.y, pad)};
        return normalize(raw) * past_dead_zone(length(raw), stick.dead_zone);
    }

    Vec2 operator()(const Analog& analog) const {
        using enum Analog::Range;
        float raw = devices->axis(analog.axis, pad);
        if (analog.range == Inverted || analog.range == Negative) raw = -raw;
        if (analog.range == Positive || analog.range == Negative) raw = std::max(raw, 0.0F);
        return {math::sign(raw) * past_dead_zone(math::abs(raw), analog.dead_zone), 0};
    }

    Vec2 operator()(Mouse /*mouse*/) const { return {}; }

    [[nodiscard]] float of(const DeviceButton& button) const { return std::visit(*this, button).x; }
};

bool on_pad(const Control& control) {
    const auto any_on_pad = [](const auto&... buttons) { return (std::holds_alternative<PadButton>(buttons) || ...); };
    if (const auto* pair = std::get_if<ButtonPair>(&control)) return any_on_pad(pair->negative, pair->positive);
    if (const auto* cross = std::get_if<ButtonCross>(&control))
        return any_on_pad(cross->left, cross->right, cross->up, cross->down);
    return any_on_pad(control) || std::holds_alternative<Stick>(control) || std::holds_alternative<Analog>(control);
}

ActionKind kind_of(const Control& control) {
    if (const auto* mouse = std::get_if<Mouse>(&control))
        return *mouse == Mouse::Position ? ActionKind::Position : ActionKind::Motion;
    if (const auto* analog = std::get_if<Analog>(&control))
        return analog->range <= Analog::Range::Inverted ? ActionKind::Axis : ActionKind::Button;
    if (std::holds_alternative<ButtonPair>(control)) return ActionKind::Axis;
    const bool two_axes = std::holds_alternative<ButtonCross>(control) || std::holds_alternative<Stick>(control);
    return two_axes ? ActionKind::Direction : ActionKind::Button;
}

void check(ActionId action, const Control& control) {
    float dead_zone = 0;
    if (const auto* stick = std::get_if<Stick>(&control)) dead_zone = stick->dead_zone;
    if (const auto* analog = std::get_if<Analog>(&control)) dead_zone = analog->dead_zone;
    if (!(dead_zone >= 0 && dead_zone < 1))
        throw Error(concat("cannot bind ", action.name(), " to ", label_of(control), ": its dead zone is ", dead_zone,
                           ", but must be from 0 up to 1"));
}

bool has(const std::vector<Control>& controls, Mouse mouse) {
    return std::ranges::count(controls, Control(mouse)) > 0;
}

} // namespace

Bindings::Binding& Bindings::binding(ActionId action, int player) {
    detail::checked_player(player);
    for (Binding& bound : bindings_)
        if (bound.player == player && bound.action == action) return bound;
    return bindings_.emplace_back(Binding{action, player});
}

void Bindings::bind(ActionId action, const Control& control, int player) {
    const std::span<const Control> before = controls(action, player);
    std::vector<Control> after(before.begin(), before.end());
    if (std::ranges::count(after, control) == 0) after.push_back(control);
    rebind(action, std::move(after), player);
}

void Bindings::rebind(ActionId action, std::vector<Control> controls, int player) {
    for (const Control& control : controls) check(action, control);
    Binding& bound = binding(action, player);
    bound.controls = std::move(controls);
    bound.declared = false;
}

std::span<const Control> Bindings::controls(ActionId action, int player) const {
    for (const Binding& bound : bindings_)
        if (bound.player == player && bound.action == action) return bound.controls;
    return {};
}

std::vector<std::pair<ActionId, int>> Bindings::actions() const {
    std::vector<std::pair<ActionId, int>> all;
    all.reserve(bindings_.size());
    for (const Binding& bound : bindings_) all.emplace_back(bound.action, bound.player);
    return all;
}

void Bindings::start_capture() {
    capturing_ = true;
    captured_.reset();
}

std::optional<Control> Bindings::take_captured() {
    return std::exchange(captured_, std::nullopt);
}

bool Bindings::capture(const DeviceEvent& event) {
    if (!capturing_) return false;
    if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && key->down && !key->repeat)
        captured_ = key->key;
    if (const auto* click = std::get_if<MouseButtonEvent>(&event); click != nullptr && click->down)
        captured_ = click->button;
    if (const auto* press = std::get_if<PadButtonEvent>(&event); press != nullptr && press->down)
        captured_ = press->button;
    // A stick that was already leaning, to reach this menu item, is not the player's answer.
    if (const auto* lean = std::get_if<PadAxisEvent>(&event);
        lean != nullptr && math::abs(lean->value) > press_at &&
        math::abs(devices_.axis(lean->axis, lean->pad)) <= press_at) {
        captured_ = Analog{lean->axis, lean->value < 0 ? Analog::Range::Negative : Analog::Range::Positive};
        if (lean->axis == PadAxis::LeftTrigger) captured_ = left_trigger;
        if (lean->axis == PadAxis::RightTrigger) captured_ = right_trigger;
    }
    capturing_ = !captured_;
    return !capturing_;
}

std::optional<int> Bindings::pad_of(int player) const {
    return pads_[detail::checked_player(player)];
}

void Bindings::assign_pad(int pad, int player) {
    if (pad < 0 || pad >= Devices::max_pads)
        throw Error(concat("there is no pad ", pad, "; pads are from 0 to ", Devices::max_pads - 1));
    std::optional<int>& own = pads_[detail::checked_player(player)];
    if (const auto owner = std::ranges::find(pads_, pad); owner != pads_.end()) *owner = own;
    own = pad;
}

void Bindings::seat(int pad) {
    if (!devices_.connected(pad) || std::ranges::count(pads_, pad) > 0) return;
    int first = max_players;
    for (const Binding& bound : bindings_)
        if (!pad_of(bound.player) && std::ranges::any_of(bound.controls, on_pad)) first = std::min(first, bound.player);
    if (first < max_players) assign_pad(pad, first);
}

void Bindings::add_distance(Mouse source, Vec2 distance, Actions& actions) const {
    for (const Binding& bound : bindings_)
        if (has(bound.controls, source)) actions.add(bound.action, distance, bound.player);
}

void Bindings::handle(const DeviceEvent& event, Actions& actions) {
    devices_.handle(event);
    devices_.end_frame();
    if (const auto* connection = std::get_if<PadConnectionEvent>(&event)) {
        if (connection->connected)
            seat(connection->pad);
        else
            std::ranges::replace(pads_, connection->pad, std::optional<int>());
    }
    if (const auto* press = std::get_if<PadButtonEvent>(&event)) seat(press->pad);
    // A spare pad lying on the table reports small movements too.
    if (const auto* lean = std::get_if<PadAxisEvent>(&event); lean != nullptr && math::abs(lean->value) > release_at)
        seat(lean->pad);
    if (const auto* move = std::get_if<MouseMoveEvent>(&event)) add_distance(Mouse::Motion, move->delta, actions);
    if (const auto* turn = std::get_if<WheelEvent>(&event)) add_distance(Mouse::Wheel, turn->delta, actions);
    apply(actions);
}

void Bindings::apply(Actions& actions) {
    for (Binding& bound : bindings_) {
        if (!std::exchange(bound.declared, true) && !bound.controls.empty())
            actions.declare(bound.action, kind_of(std::ranges::max(bound.controls, {}, kind_of)), bound.player);

        const Reading reading{&devices_, pad_of(bound.player).value_or(-1)};
        Vec2 push;
        for (const Control& control : bound.controls) push += std::visit(reading, control);
        const bool held = length(push) >= (bound.held ? release_at : press_at);
        const Vec2 value = has(bound.controls, Mouse::Position) ? devices_.pointer() : clamp_length(push, 1);

        // Only changes are written, so that a frame system can set an action that is also bound.
        if (value != bound.value || held != bound.held) actions.drive(bound.action, value, held, bound.player);
        bound.value = value;
        bound.held = held;
    }
}

} // namespace weft
