#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace weft {

class Window;

/// Copied text, a resource of the view. Copies of a `Clipboard` share it. It stays in memory, where a headless app or
/// a test disturbs nobody, until it is connected to a window.
class Clipboard {
public:
    static constexpr bool view = true;

    Clipboard();

    /// Another program may have put anything here, broken UTF-8 included, and may be slow to answer.
    [[nodiscard]] std::string text() const;
    void set_text(std::string_view text);

    /// Makes this and its copies the desktop's clipboard for as long as the window is open. The app calls it.
    void connect(const Window& window);

private:
    struct Contents;
    std::shared_ptr<Contents> contents_;
};

} // namespace weft
