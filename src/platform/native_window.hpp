#pragma once

#include "video.hpp"

#include <weft/platform/window.hpp>

namespace weft::detail {

/// An SDL window, its GL context and its waiting events.
class NativeWindow {
public:
    explicit NativeWindow(std::shared_ptr<Video> video) : video_(std::move(video)) { video_->add(*this); }
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;
    ~NativeWindow();

    Result<> open(const WindowOptions& options);
    /// Takes it off the screen and out of the event loop. The context stays for whoever still uses it.
    void close();

    [[nodiscard]] SDL_Window* handle() const { return window_; }
    void make_current() const { SDL_GL_MakeCurrent(window_, context_); }
    [[nodiscard]] IVec2 pixel_size() const;
    /// Desktop units to pixels.
    [[nodiscard]] Vec2 to_pixels(int x, int y) const;

    [[nodiscard]] bool mouse_captured() const { return mouse_captured_; }
    void set_mouse_captured(bool captured);
    void start_text_input(Rect caret);

    [[nodiscard]] std::span<const DeviceEvent> poll();
    void receive(DeviceEvent event);
    /// Receives the event if it is this window's.
    void offer(const SDL_Event& event);

private:
    void offer_window_event(const SDL_WindowEvent& event);

    std::shared_ptr<Video> video_;
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    SDL_Rect caret_{}; ///< As the input method was last told.
    std::vector<DeviceEvent> waiting_;
    std::vector<DeviceEvent> polled_;
    bool mouse_captured_ = false;
};

} // namespace weft::detail
