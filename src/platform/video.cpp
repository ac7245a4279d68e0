#include "video.hpp"

#include "native_window.hpp"

#include <weft/core/log.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

static_assert(static_cast<int>(PadButton::South) == SDL_CONTROLLER_BUTTON_A &&
              static_cast<int>(PadButton::Right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::RightTrigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

std::string_view environment(const char* name) {
    const char* value = SDL_getenv(name);
    return value == nullptr ? "" : value;
}

/// The drivers to try, best first. Left to itself, SDL prints complaints about the ones that are absent, and
/// settles for an invisible one.
std::string display_drivers() {
    if (const std::string_view chosen = environment("SDL_VIDEODRIVER"); !chosen.empty()) return std::string(chosen);
    const bool x11 = !environment("DISPLAY").empty();
    const bool wayland = !environment("WAYLAND_DISPLAY").empty();
    return concat(x11 ? "x11" : "", x11 && wayland ? "," : "", wayland ? "wayland" : "");
}

Result<> start_video(bool needs_display) {
    const std::string drivers = needs_display ? display_drivers() : "offscreen";
    if (drivers.empty())
        return Error("cannot open a window: there is no display (DISPLAY and WAYLAND_DISPLAY are not set)");

    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers.c_str(), SDL_HINT_OVERRIDE);
    // SDL turns Ctrl-C into an event, and nothing polls a hidden window.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, needs_display ? "0" : "1");
    // The GUI draws an input method's unfinished text, of any length, but not its list of choices.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) return {};
    if (!needs_display) return Error(concat("cannot draw off screen: ", SDL_GetError()));
    return Error(concat("cannot open a window: the display does not answer (", SDL_GetError(), "; DISPLAY is '",
                        environment("DISPLAY"), "')"));
}

} // namespace

Result<std::shared_ptr<Video>> Video::acquire(bool needs_display) {
    static std::weak_ptr<Video> current;
    if (auto video = current.lock()) {
        if (needs_display && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
            environment("SDL_VIDEODRIVER") != "offscreen")
            return Error("cannot open a visible window while only hidden ones are open; open the visible one first");
        return video;
    }
    if (const Result<> started = start_video(needs_display); !started) return started.error();
    auto video = std::make_shared<Video>();
    current = video;
    return video;
}

Video::~Video() {
    for (SDL_GameController* pad : pads_)
        if (pad != nullptr) SDL_GameControllerClose(pad);
    SDL_Quit();
}

void Video::add(NativeWindow& window) {
    windows_.push_back(&window);
    for (std::size_t number = 0; number < pads_.size(); ++number)
        if (pads_[number] != nullptr) window.receive(PadConnectionEvent{static_cast<int>(number), true});
}

void Video::remove(NativeWindow& window) {
    std::erase(windows_, &window);
}

void Video::pump() {
    // Looking for pads is slow, so a window that is never polled does not.
    if (!pads_started_) {
        pads_started_ = true;
        // Buttons go by place, not by label, on Nintendo pads too.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) log::warning("gamepads will not work: ", SDL_GetError());
    }
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) dispatch(event);
}

void Video::dispatch(const SDL_Event& event) {
    switch (event.type) {
    case SDL_QUIT: broadcast(CloseEvent{}); break;
    case SDL_CONTROLLERDEVICEADDED: connect_pad(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (const int pad = pad_number(event.cdevice.which); pad >= 0) {
            SDL_GameControllerClose(std::exchange(pads_[static_cast<std::size_t>(pad)], nullptr));
            broadcast(PadConnectionEvent{pad, false});
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (const int pad = pad_number(event.cbutton.which); pad >= 0 && event.cbutton.button < pad_button_count)
            broadcast(
                PadButtonEvent{pad, static_cast<PadButton>(event.cbutton.button), event.cbutton.state == SDL_PRESSED});
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (const int pad = pad_number(event.caxis.which); pad >= 0 && event.caxis.axis < pad_axis_count) {
            const float value = std::max(-1.0F, static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX);
            broadcast(PadAxisEvent{pad, static_cast<PadAxis>(event.caxis.axis), value});
        }
        break;
    default:
        for (NativeWindow* window : windows_) window->offer(event);
        if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
    }
}

void Video::broadcast(const DeviceEvent& event) {
    for (NativeWindow* window : windows_) window->receive(event);
}

void Video::connect_pad(int device_index) {
    if (pad_number(SDL_JoystickGetDeviceInstanceID(device_index)) >= 0) return;
    SDL_GameController* pad = SDL_GameControllerOpen(device_index);
    if (pad == nullptr) {
        log::warning("cannot open a gamepad: ", SDL_GetError());
        return;
    }
    auto slot = std::ranges::find(pads_, nullptr);
    if (slot == pads_.end()) slot = pads_.insert(slot, nullptr);
    *slot = pad;
    broadcast(PadConnectionEvent{static_cast<int>(slot - pads_.begin()), true});
}

int Video::pad_number(SDL_JoystickID id) const {
    const auto found = std::ranges::find_if(pads_, [&](SDL_GameController* pad) {
        return pad != nullptr && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id;
    });
    return found == pads_.end() ? -1 : static_cast<int>(found - pads_.begin());
}

} // namespace weft::detail
