#include "display.hpp"

#include <weft/core/text.hpp>

#include <thread>

namespace weft::detail {

Display::Display(Window window, Renderer renderer, bool paced)
    : window_(std::move(window)), renderer_(std::move(renderer)), paced_(paced), fullscreen_(window_.fullscreen()) {}

Result<Display> Display::open(const AppOptions& options, const Assets& assets, std::optional<Window> given) {
    if (given) {
        given->set_title(options.title);
        given->set_vsync(options.vsync);
    }
    Result<Window> window = given ? Result<Window>(*std::move(given))
                                  : Window::open({.title = options.title,
                                                  .size = options.size,
                                                  .resizable = options.resizable,
                                                  .vsync = options.vsync,
                                                  .fullscreen = options.fullscreen,
                                                  .hidden = options.headless});
    if (!window)
        return options.headless ? window.error() : Error(concat(window.error().what(), "; --headless needs none"));
    Result<Renderer> renderer = Renderer::create(*window, assets);
    if (!renderer) return renderer.error();
    return Display(*std::move(window), *std::move(renderer), options.vsync);
}

void Display::agree_on_fullscreen(bool& wanted) {
    if (wanted != fullscreen_) window_.set_fullscreen(wanted);
    wanted = fullscreen_ = window_.fullscreen();
}

void Display::present() {
    window_.present();
    if (!paced_) return;
    // Some drivers refuse vsync, and most stop waiting while the window is out of sight. Neither should spin a core.
    const std::chrono::microseconds shortest_frame(window_.vsync() ? 1'500 : 8'000);
    std::this_thread::sleep_until(last_shown_ + shortest_frame);
    last_shown_ = std::chrono::steady_clock::now();
}

} // namespace weft::detail
