#include "event_router.hpp"

#include <weft/app/app_control.hpp>
#include <weft/platform/bindings.hpp>
#include <weft/ui/ui.hpp>

namespace weft::detail {
namespace {

bool flips_fullscreen(const DeviceEvent& event, const Devices& devices) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (key == nullptr || !key->down || key->repeat) return false;
    const bool alt = devices.held(Key::LeftAlt) || devices.held(Key::RightAlt);
    return key->key == Key::F11 || (alt && (key->key == Key::Enter || key->key == Key::KeypadEnter));
}

bool is_of_mouse(const DeviceEvent& event) {
    return std::holds_alternative<MouseMoveEvent>(event) || std::holds_alternative<MouseButtonEvent>(event) ||
           std::holds_alternative<WheelEvent>(event);
}

} // namespace

void route_event(DeviceEvent event, World& view) {
    auto& control = view.resource<AppControl>();
    auto& canvas = view.resource<Canvas>();
    auto& devices = view.resource<Devices>();
    auto& bindings = view.resource<Bindings>();

    if (std::holds_alternative<CloseEvent>(event)) control.quit = true;
    if (const auto* resize = std::get_if<ResizeEvent>(&event);
        resize != nullptr && resize->size.x > 0 && resize->size.y > 0)
        canvas.set_window_size(resize->size);

    if (bindings.capture(event)) return;
    if (flips_fullscreen(event, devices)) {
        control.fullscreen = !control.fullscreen;
        return;
    }
    const bool past_gui = control.mouse_captured && is_of_mouse(event);
    if (!past_gui && view.resource<Ui>().handle(event, canvas)) return;

    // A captured mouse points where the crosshair is.
    const auto on_screen = [&](Vec2 pixel) { return past_gui ? canvas.size() / 2 : canvas.window_to_screen(pixel); };
    if (auto* move = std::get_if<MouseMoveEvent>(&event)) move->position = on_screen(move->position);
    if (auto* click = std::get_if<MouseButtonEvent>(&event)) click->position = on_screen(click->position);
    devices.handle(event);
    bindings.handle(event, view.resource<Actions>());
}

} // namespace weft::detail
