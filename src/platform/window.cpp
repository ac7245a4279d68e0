#include <weft/platform/window.hpp>

#include "native_window.hpp"

#include <weft/core/log.hpp>

namespace weft {

void GlContext::make_current() const {
    native_->make_current();
}

Result<Window> Window::open(const WindowOptions& options) {
    auto video = detail::Video::acquire(!options.hidden);
    if (!video) return video.error();
    auto native = std::make_shared<detail::NativeWindow>(std::move(*video));
    if (const Result<> opened = native->open(options); !opened) return opened.error();

    Window window(std::move(native));
    window.set_vsync(options.vsync && !options.hidden);
    return window;
}

Window& Window::operator=(Window&& other) noexcept {
    const Window replaced(std::exchange(native_, std::exchange(other.native_, nullptr)));
    return *this;
}

Window::~Window() {
    if (native_) native_->close();
}

std::span<const DeviceEvent> Window::poll() {
    return native_->poll();
}

void Window::present() {
    native_->make_current();
    SDL_GL_SwapWindow(native_->handle());
}

IVec2 Window::pixel_size() const {
    return native_->pixel_size();
}

float Window::display_scale() const {
    return native_->to_pixels(1, 1).x;
}

bool Window::fullscreen() const {
    return (SDL_GetWindowFlags(native_->handle()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_fullscreen(bool fullscreen) {
    if (SDL_SetWindowFullscreen(native_->handle(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        log::warning("cannot ", fullscreen ? "enter" : "leave", " full screen: ", SDL_GetError());
}

bool Window::vsync() const {
    native_->make_current();
    return SDL_GL_GetSwapInterval() != 0;
}

void Window::set_vsync(bool vsync) {
    native_->make_current();
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(native_->handle(), title.c_str());
}

bool Window::mouse_captured() const {
    return native_->mouse_captured();
}

void Window::set_mouse_captured(bool captured) {
    native_->set_mouse_captured(captured);
}

void Window::start_text_input(Rect caret) {
    native_->start_text_input(caret);
}

void Window::stop_text_input() {
    if (SDL_IsTextInputActive() == SDL_TRUE) SDL_StopTextInput();
}

} // namespace weft
