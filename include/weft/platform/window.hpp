#pragma once

#include <weft/core/rect.hpp>
#include <weft/core/result.hpp>
#include <weft/core/vec.hpp>
#include <weft/platform/device_event.hpp>

#include <memory>
#include <span>
#include <string>

namespace weft {
namespace detail {
class NativeWindow;
} // namespace detail

struct WindowOptions {
    std::string title = "Weft";
    IVec2 size{1280, 720}; ///< In the desktop's units, which on a HiDPI display are larger than pixels.
    bool resizable = true;
    bool vsync = true;
    bool fullscreen = false;
    bool hidden = false; ///< Never shown, and needs no display: OpenGL for screenshots and tests.
};

/// A window's OpenGL context, for `gpu::Device`. It lasts as long as any copy, even after the window closes.
class GlContext {
public:
    void make_current() const;

private:
    friend class Window;
    explicit GlContext(std::shared_ptr<detail::NativeWindow> native) : native_(std::move(native)) {}

    std::shared_ptr<detail::NativeWindow> native_;
};

/// A window with OpenGL 3.3, and the source of device events. A process may have several, all on one thread.
class Window {
public:
    /// Fails if there is no display or no OpenGL 3.3. A process that wants visible and hidden windows at the same
    /// time must open a visible one first.
    [[nodiscard]] static Result<Window> open(const WindowOptions& options = {});

    Window(Window&& other) noexcept = default;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// What happened since the last call, in order, valid until the next. Pads that are already plugged in are
    /// reported as connecting. Every window hears every pad.
    [[nodiscard]] std::span<const DeviceEvent> poll();

    /// Shows what was drawn. With vsync, waits for the display.
    void present();

    /// The size of the picture in real pixels.
    [[nodiscard]] IVec2 pixel_size() const;
    /// Pixels per desktop unit: 2 on a typical HiDPI display.
    [[nodiscard]] float display_scale() const;

    [[nodiscard]] bool fullscreen() const;
    /// Covers the desktop without changing the display's mode.
    void set_fullscreen(bool fullscreen);
    /// Whether `present` waits for the display. Some drivers refuse, and the caller must then pace its own frames.
    [[nodiscard]] bool vsync() const;
    void set_vsync(bool vsync);
    void set_title(const std::string& title);

    [[nodiscard]] bool mouse_captured() const;
    /// Hides the pointer and keeps it in the window. Motion then has no end, and is in the mouse's own counts, whatever
    /// the display's scale. It holds for whichever of the process's windows has the focus, and may be called every
    /// frame.
    void set_mouse_captured(bool captured);

    /// Makes keys type text, as they do at first. An input method shows its choices beside `caret`, in pixels.
    /// It may be called every frame, and holds for all of the process's windows.
    void start_text_input(Rect caret = {});
    /// Drops any unfinished text, and keeps an input method from taking keys such as W, A, S and D from the game.
    void stop_text_input();

    [[nodiscard]] GlContext gl_context() const { return GlContext(native_); }

private:
    friend class Clipboard;
    explicit Window(std::shared_ptr<detail::NativeWindow> native) : native_(std::move(native)) {}

    std::shared_ptr<detail::NativeWindow> native_;
};

} // namespace weft
