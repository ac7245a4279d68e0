#pragma once

#include <weft/core/result.hpp>
#include <weft/platform/device_event.hpp>

#include <SDL.h>

#include <memory>
#include <vector>

namespace weft::detail {

class NativeWindow;

/// SDL's video driver, gamepads and event queue, of which a process has one. Lives while any window does.
class Video {
public:
    [[nodiscard]] static Result<std::shared_ptr<Video>> acquire(bool needs_display);

    Video() = default;
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();

    void add(NativeWindow& window);
    void remove(NativeWindow& window);

    /// Hands each waiting event to the windows that it concerns.
    void pump();

private:
    void dispatch(const SDL_Event& event);
    void broadcast(const DeviceEvent& event);
    void connect_pad(int device_index);
    [[nodiscard]] int pad_number(SDL_JoystickID id) const;

    std::vector<NativeWindow*> windows_;
    std::vector<SDL_GameController*> pads_; ///< By number; null where one was unplugged.
    bool pads_started_ = false;
};

} // namespace weft::detail
