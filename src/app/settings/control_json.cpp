#include "control_json.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::array<std::string_view, 4> range_names{"Full", "Inverted", "Positive", "Negative"};
constexpr std::array<std::string_view, 3> mouse_names{"Mouse Position", "Mouse Motion", "Mouse Wheel"};

struct ControlWriter {
    JsonValue operator()(Key key) const {
        return key == no_key ? JsonValue{JsonKind::Null} : JsonValue::of_text(to_string(key));
    }
    JsonValue operator()(MouseButton button) const { return JsonValue::of_text(concat("Mouse ", button)); }
    JsonValue operator()(PadButton button) const { return JsonValue::of_text(concat("Pad ", button)); }
    JsonValue operator()(Mouse mouse) const {
        return JsonValue::of_text(std::string(mouse_names.at(static_cast<std::size_t>(mouse))));
    }

    JsonValue operator()(const ButtonPair& pair) const {
        JsonValue object;
        object.add("negative", std::visit(*this, pair.negative));
        object.add("positive", std::visit(*this, pair.positive));
        return object;
    }

    JsonValue operator()(const ButtonCross& cross) const {
        JsonValue object;
        object.add("left", std::visit(*this, cross.left));
        object.add("right", std::visit(*this, cross.right));
        object.add("up", std::visit(*this, cross.up));
        object.add("down", std::visit(*this, cross.down));
        return object;
    }

    JsonValue operator()(const Stick& stick) const {
        JsonValue object;
        object.add("x", JsonValue::of_text(to_string(stick.x)));
        object.add("y", JsonValue::of_text(to_string(stick.y)));
        object.add("dead_zone", JsonValue::of_number(stick.dead_zone));
        return object;
    }

    JsonValue operator()(const Analog& analog) const {
        JsonValue object;
        object.add("axis", JsonValue::of_text(to_string(analog.axis)));
        object.add("range", JsonValue::of_text(std::string(range_names.at(static_cast<std::size_t>(analog.range)))));
        object.add("dead_zone", JsonValue::of_number(analog.dead_zone));
        return object;
    }
};

template <class Enum>
std::optional<Enum> named_in(std::span<const std::string_view> names, const JsonValue& value) {
    const auto found = std::ranges::find(names, loose(value.text), loose);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

[[noreturn]] void refuse_button(const JsonValue& value) {
    std::vector<std::string> names;
    names.reserve(key_count + pad_button_count);
    for (std::size_t key = 0; key < key_count; ++key) names.push_back(to_string(static_cast<Key>(key)));
    for (std::size_t button = 0; button < pad_button_count; ++button)
        names.push_back(concat("Pad ", static_cast<PadButton>(button)));
    for (std::size_t button = 0; button < mouse_button_count; ++button)
        names.push_back(concat("Mouse ", static_cast<MouseButton>(button)));
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::string hint = parse_key("Digit" + value.text) ? concat("; did you mean 'Digit", value.text, "'?")
                                                             : suggestion(value.text, known);
    throw Error(concat(value.shown(), " is not a key or a button", hint));
}

DeviceButton button_from(const JsonValue* value) {
    if (value == nullptr || value->is(JsonKind::Null)) return no_key;
    const std::string name = loose(value->text);
    if (const auto key = parse_key(name)) return *key;
    if (name.starts_with("pad"))
        if (const auto button = parse_pad_button(name.substr(3))) return *button;
    if (name.starts_with("mouse"))
        if (const auto button = parse_mouse_button(name.substr(5))) return *button;
    refuse_button(*value);
}

PadAxis axis_from(const JsonValue& object, std::string_view key) {
    const JsonValue* value = object.find(key);
    if (value == nullptr) throw Error(concat(object.shown(), " needs \"", key, '"'));
    if (const auto axis = parse_pad_axis(value->text)) return *axis;
    throw Error(concat(value->shown(), " is not LeftX, LeftY, RightX, RightY, LeftTrigger or RightTrigger"));
}

float dead_zone_from(const JsonValue& object) {
    const JsonValue* value = object.find("dead_zone");
    if (value == nullptr) return Analog().dead_zone;
    const float dead_zone = number_within(*value, 0, 1);
    if (dead_zone == 1) throw Error("a dead zone must be less than 1");
    return dead_zone;
}

Analog::Range range_from(const JsonValue& object) {
    const JsonValue* value = object.find("range");
    if (value == nullptr) return Analog::Range::Full;
    if (const auto range = named_in<Analog::Range>(range_names, *value)) return *range;
    throw Error(concat(value->shown(), " is not Full, Inverted, Positive or Negative"));
}

Control compound_from(const JsonValue& object) {
    const JsonTree tree = object.to_tree();
    const auto has_shape = [&](std::initializer_list<std::string_view> keys) {
        const auto is_given = [&](std::string_view key) { return key != "dead_zone" && object.find(key) != nullptr; };
        if (std::ranges::none_of(keys, is_given)) return false;
        require_keys(tree.root(), keys);
        return true;
    };
    const auto button = [&](std::string_view key) { return button_from(object.find(key)); };
    if (has_shape({"negative", "positive"})) return ButtonPair{button("negative"), button("positive")};
    if (has_shape({"left", "right", "up", "down"}))
        return ButtonCross{button("left"), button("right"), button("up"), button("down")};
    if (has_shape({"x", "y", "dead_zone"}))
        return Stick{axis_from(object, "x"), axis_from(object, "y"), dead_zone_from(object)};
    if (has_shape({"axis", "range", "dead_zone"}))
        return Analog{axis_from(object, "axis"), range_from(object), dead_zone_from(object)};
    throw Error(concat(object.shown(), " is not a control"));
}

} // namespace

JsonValue control_to_json(const Control& control) {
    return std::visit(ControlWriter{}, control);
}

Control control_from_json(const JsonValue& value) {
    if (value.is(JsonKind::Object)) return compound_from(value);
    if (const auto mouse = named_in<Mouse>(mouse_names, value)) return *mouse;
    return std::visit([](auto button) { return Control(button); }, button_from(&value));
}

} // namespace weft::detail
