#include <weft/platform/clipboard.hpp>

#include "native_window.hpp"

#include <weft/core/log.hpp>

namespace weft {

struct Clipboard::Contents {
    std::string text;
    std::weak_ptr<detail::NativeWindow> window;
};

Clipboard::Clipboard() : contents_(std::make_shared<Contents>()) {}

std::string Clipboard::text() const {
    if (contents_->window.expired()) return contents_->text;
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    return text ? text.get() : "";
}

void Clipboard::set_text(std::string_view text) {
    contents_->text = text;
    if (!contents_->window.expired() && SDL_SetClipboardText(contents_->text.c_str()) != 0)
        log::warning("cannot copy to the clipboard: ", SDL_GetError());
}

void Clipboard::connect(const Window& window) {
    contents_->window = window.native_;
}

} // namespace weft
