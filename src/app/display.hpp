#pragma once

#include <weft/app/app_options.hpp>
#include <weft/draw/renderer.hpp>

#include <chrono>

namespace weft::detail {

/// An app's window and its renderer. A headless app has a hidden one, and only for screenshots.
class Display {
public:
    /// Opens a window, unless it is given one.
    [[nodiscard]] static Result<Display> open(const AppOptions& options, const Assets& assets,
                                              std::optional<Window> given);

    [[nodiscard]] Window& window() { return window_; }
    [[nodiscard]] Renderer& renderer() { return renderer_; }

    /// Passes a change of `wanted` to the window, or else one that the desktop made to `wanted`.
    void agree_on_fullscreen(bool& wanted);
    /// Shows what the renderer has drawn.
    void present();

private:
    Display(Window window, Renderer renderer, bool paced);

    Window window_;
    Renderer renderer_;
    bool paced_;
    bool fullscreen_;
    std::chrono::steady_clock::time_point last_shown_;
};

} // namespace weft::detail
