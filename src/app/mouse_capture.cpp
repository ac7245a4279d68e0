#include "mouse_capture.hpp"

#include "tooling.hpp"

#include <weft/app/app_control.hpp>
#include <weft/ecs/world.hpp>
#include <weft/ui/ui.hpp>

namespace weft::detail {
namespace {

bool asks_for_mouse(const AppControl& control) {
    return control.capture_mouse && !(devtools_built() && control.devtools.enabled && control.devtools.open);
}

template <class Event>
bool goes_down(const DeviceEvent& event) {
    const auto* change = std::get_if<Event>(&event);
    return change != nullptr && change->down;
}

} // namespace

void MouseCapture::begin_frame(World& shown) const {
    auto& control = shown.resource<AppControl>();
    const bool captured = asks_for_mouse(control) && !away_;
    // The GUI forgets where the pointer was, and any press that it was holding.
    if (captured && !control.mouse_captured) shown.resource<Ui>().handle(FocusLostEvent{}, shown.resource<Canvas>());
    control.mouse_captured = captured;
}

bool MouseCapture::handle(const DeviceEvent& event, World& shown) {
    if (std::holds_alternative<FocusLostEvent>(event)) away_ = true;
    if (goes_down<KeyEvent>(event) || goes_down<PadButtonEvent>(event)) away_ = false;
    return goes_down<MouseButtonEvent>(event) && std::exchange(away_, false) &&
           asks_for_mouse(shown.resource<AppControl>());
}

} // namespace weft::detail
