#pragma once

#include <weft/core/hash.hpp>
#include <weft/ui/ui.hpp>

#include <string>
#include <vector>

namespace weft::detail {

enum class WidgetId : Hash { None = 0 };
enum class WidgetKind : std::uint8_t { Label, Button, Space };

struct Widget {
    WidgetKind kind = WidgetKind::Label;
    std::size_t panel = 0;
    Hash name = 0;                ///< Of its text within its scopes.
    WidgetId id = WidgetId::None; ///< Its name, told apart from namesakes by order. None if it cannot be pressed.
    std::size_t text_start = 0;
    std::size_t text_length = 0;
    TextOptions text;
    Rect rect; ///< Only the size that it wants, until the page is laid out.
};

struct Panel {
    Hash name = 0;
    PanelOptions options;
    Rect rect;
};

/// One frame's widgets. They are laid out when all are known, so a centred panel is right in its first frame.
struct Page {
    /// Holds the widgets that are in no other panel.
    static constexpr std::size_t root = 0;

    std::vector<Panel> panels{{.options = {.background = false}}};
    std::vector<Widget> widgets;
    std::string characters;

    [[nodiscard]] std::string_view text_of(const Widget& widget) const {
        return std::string_view(characters).substr(widget.text_start, widget.text_length);
    }

    void clear() {
        panels.resize(1);
        widgets.clear();
        characters.clear();
    }
};

/// Which buttons are drawn differently.
struct Highlights {
    WidgetId hovered = WidgetId::None;
    WidgetId pressed = WidgetId::None;
    WidgetId focused = WidgetId::None;
};

void lay_out(Page& page, const Theme& theme, Vec2 screen);
void paint(const Page& page, const Theme& theme, const Highlights& highlights, Canvas& canvas);

} // namespace weft::detail
