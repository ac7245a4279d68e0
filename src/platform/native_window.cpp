#include "native_window.hpp"

#include <weft/core/log.hpp>
#include <weft/core/text.hpp>
#include <weft/platform/image.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

static_assert(static_cast<int>(Key::A) == SDL_SCANCODE_A && static_cast<int>(Key::Up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::RightSuper) == SDL_SCANCODE_RGUI);

Error no_gl(bool hidden) {
    return Error(concat("OpenGL 3.3 is not available (", SDL_GetError(), "); ",
                        hidden ? "drawing without a display needs libegl1, libegl-mesa0 and libgl1-mesa-dri"
                               : "install your graphics driver, or libgl1-mesa-dri"));
}

char letter_of(SDL_Keycode code) {
    return code >= SDLK_a && code <= SDLK_z ? static_cast<char>(code) : '\0';
}

/// SDL counts the cursor in characters.
CompositionEvent composition(std::string text, int cursor) {
    std::size_t offset = 0;
    for (; cursor > 0 && offset < text.size(); --cursor)
        for (++offset; offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xc0U) == 0x80;) ++offset;
    return {std::move(text), offset};
}

} // namespace

NativeWindow::~NativeWindow() {
    video_->remove(*this);
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
}

Result<> NativeWindow::open(const WindowOptions& options) {
    const IVec2 size = options.size;
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::max_side)
        return Error(
            concat("cannot open a window of ", size.x, " x ", size.y, "; each side is from 1 to ", Image::max_side));

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    // Closing the last window would otherwise be reported twice.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    // A game in a window should not switch off the desktop's compositor.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");

    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI;
    if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
    if (options.hidden) flags |= SDL_WINDOW_HIDDEN;
    if (options.fullscreen && !options.hidden) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    window_ =
        SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y, flags);
    if (window_ == nullptr) return no_gl(options.hidden);
    context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) return no_gl(options.hidden);
    return {};
}

void NativeWindow::close() {
    set_mouse_captured(false);
    video_->remove(*this);
    SDL_HideWindow(window_);
}

IVec2 NativeWindow::pixel_size() const {
    IVec2 size;
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

Vec2 NativeWindow::to_pixels(int x, int y) const {
    IVec2 units;
    SDL_GetWindowSize(window_, &units.x, &units.y);
    return to_vec2({x, y}) * to_vec2(pixel_size()) / to_vec2({std::max(units.x, 1), std::max(units.y, 1)});
}

void NativeWindow::set_mouse_captured(bool captured) {
    if (captured == mouse_captured_) return;
    // SDL drops the motion in its queue as the mode changes.
    video_->pump();
    mouse_captured_ = captured;
    if (SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) != 0)
        log::warning("cannot capture the mouse: ", SDL_GetError());
}

void NativeWindow::start_text_input(Rect caret) {
    const float scale = to_pixels(1, 1).x;
    const auto units = [&](float pixels) {
        const float length = pixels / scale;
        return std::abs(length) < 1e6F ? static_cast<int>(length) : 0;
    };
    const SDL_Rect wanted{units(caret.position.x), units(caret.position.y), units(caret.size.x), units(caret.size.y)};
    const bool active = SDL_IsTextInputActive() == SDL_TRUE;
    // Each of these is a message to another process.
    if (!active || SDL_RectEquals(&wanted, &caret_) == SDL_FALSE) SDL_SetTextInputRect(&wanted);
    if (!active) SDL_StartTextInput();
    caret_ = wanted;
}

std::span<const DeviceEvent> NativeWindow::poll() {
    video_->pump();
    polled_.clear();
    polled_.swap(waiting_);
    return polled_;
}

void NativeWindow::receive(DeviceEvent event) {
    waiting_.push_back(std::move(event));
}

void NativeWindow::offer(const SDL_Event& event) {
    const Uint32 id = SDL_GetWindowID(window_);
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        const auto code = static_cast<std::size_t>(event.key.keysym.scancode);
        if (event.key.windowID == id && code > 0 && code < key_count)
            receive(KeyEvent{static_cast<Key>(code), event.type == SDL_KEYDOWN, event.key.repeat != 0,
                             letter_of(event.key.keysym.sym)});
        break;
    }
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const SDL_MouseButtonEvent& click = event.button;
        if (click.windowID == id && click.button >= SDL_BUTTON_LEFT && click.button <= SDL_BUTTON_X2)
            receive(MouseButtonEvent{static_cast<MouseButton>(click.button - SDL_BUTTON_LEFT),
                                     event.type == SDL_MOUSEBUTTONDOWN, to_pixels(click.x, click.y)});
        break;
    }
    case SDL_MOUSEMOTION:
        if (const SDL_MouseMotionEvent& move = event.motion; move.windowID == id) {
            const Vec2 delta = mouse_captured_ ? to_vec2(IVec2{move.xrel, move.yrel}) : to_pixels(move.xrel, move.yrel);
            receive(MouseMoveEvent{to_pixels(move.x, move.y), delta});
        }
        break;
    case SDL_MOUSEWHEEL:
        if (event.wheel.windowID == id) receive(WheelEvent{{event.wheel.preciseX, event.wheel.preciseY}});
        break;
    case SDL_TEXTINPUT:
        if (event.text.windowID == id) receive(TextEvent{std::data(event.text.text)});
        break;
    case SDL_TEXTEDITING:
        if (event.edit.windowID == id) receive(composition(std::data(event.edit.text), event.edit.start));
        break;
    case SDL_TEXTEDITING_EXT:
        if (event.editExt.windowID == id) receive(composition(event.editExt.text, event.editExt.start));
        break;
    case SDL_WINDOWEVENT:
        if (event.window.windowID == id) offer_window_event(event.window);
        break;
    default: break;
    }
}

void NativeWindow::offer_window_event(const SDL_WindowEvent& event) {
    switch (event.event) {
    case SDL_WINDOWEVENT_CLOSE: receive(CloseEvent{}); break;
    case SDL_WINDOWEVENT_FOCUS_LOST: receive(FocusLostEvent{}); break;
    case SDL_WINDOWEVENT_SIZE_CHANGED: receive(ResizeEvent{pixel_size()}); break;
    default: break;
    }
}

} // namespace weft::detail
