#include "page.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// How much of the spare room lies to the left of the panel, and how much above it.
Vec2 shares_of(Anchor anchor) {
    const auto cell = static_cast<int>(anchor);
    return to_vec2({cell % 3, cell / 3}) / 2;
}

Vec2 content_size(const Page& page, std::size_t panel, float spacing) {
    Vec2 size{page.panels[panel].options.width, -spacing};
    for (const Widget& widget : page.widgets)
        if (widget.panel == panel) size = {std::max(size.x, widget.rect.size.x), size.y + spacing + widget.rect.size.y};
    return {size.x, std::max(size.y, 0.0F)};
}

} // namespace

void lay_out(Page& page, const Theme& theme, Vec2 screen) {
    for (std::size_t index = 0; index < page.panels.size(); ++index) {
        Panel& panel = page.panels[index];
        const Vec2 content = content_size(page, index, theme.spacing);
        const Vec2 padding = panel.options.background ? theme.panel_padding : Vec2{};
        const Vec2 size = content + padding * 2;
        const Vec2 margin{theme.margin, theme.margin};
        const Vec2 shares = shares_of(panel.options.anchor);
        const Vec2 corner = margin + (screen - margin * 2 - size) * shares + panel.options.offset;
        panel.rect = {{std::floor(corner.x), std::floor(corner.y)}, size};

        Vec2 cursor = panel.rect.position + padding;
        for (Widget& widget : page.widgets) {
            if (widget.panel != index) continue;
            // At the root, a button would otherwise twitch with the width of a label such as a score.
            if (widget.kind == WidgetKind::Button && index != Page::root) widget.rect.size.x = content.x;
            widget.rect.position = cursor + Vec2{(content.x - widget.rect.size.x) * shares.x, 0};
            if (widget.kind == WidgetKind::Label)
                widget.text.align = static_cast<Align>(static_cast<int>(panel.options.anchor) % 3);
            cursor.y += widget.rect.size.y + theme.spacing;
        }
    }
}

} // namespace weft::detail
