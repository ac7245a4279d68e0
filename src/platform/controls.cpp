#include <weft/platform/controls.hpp>

#include <weft/core/text.hpp>

namespace weft {
namespace {

struct Labeller {
    std::string operator()(Key key) const { return key == no_key ? "-" : to_string(key); }
    std::string operator()(MouseButton button) const { return concat("Mouse ", button); }
    std::string operator()(PadButton button) const { return concat("Pad ", button); }
    std::string operator()(const ButtonPair& pair) const { return concat(of(pair.negative), '/', of(pair.positive)); }

    std::string operator()(const ButtonCross& cross) const {
        if (cross == arrow_keys) return "Arrow keys";
        if (cross == direction_pad) return "Direction pad";
        return concat(of(cross.up), '/', of(cross.left), '/', of(cross.down), '/', of(cross.right));
    }

    std::string operator()(const Stick& stick) const {
        if (stick.x == left_stick.x && stick.y == left_stick.y) return "Left stick";
        if (stick.x == right_stick.x && stick.y == right_stick.y) return "Right stick";
        return concat("Pad ", stick.x, '/', stick.y);
    }

    std::string operator()(const Analog& analog) const {
        if (analog.axis == PadAxis::LeftTrigger) return "Left trigger";
        if (analog.axis == PadAxis::RightTrigger) return "Right trigger";
        constexpr const char* ranges[] = {"", " inverted", "+", "-"};
        return concat("Pad ", analog.axis, ranges[static_cast<std::size_t>(analog.range) % std::size(ranges)]);
    }

    std::string operator()(Mouse mouse) const {
        if (mouse == Mouse::Wheel) return "Mouse wheel";
        return mouse == Mouse::Position ? "Mouse position" : "Mouse motion";
    }

    [[nodiscard]] std::string of(const DeviceButton& button) const { return std::visit(*this, button); }
};

} // namespace

std::string label_of(const Control& control) {
    return std::visit(Labeller{}, control);
}

} // namespace weft
