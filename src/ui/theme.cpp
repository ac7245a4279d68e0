#include <weft/ui/theme.hpp>

namespace weft {

Theme Theme::light() {
    return {.text = {28, 33, 46, 255},
            .text_disabled = {150, 156, 170, 255},
            .text_shadow = {255, 255, 255, 160},
            .panel = {247, 248, 251, 245},
            .border = {20, 30, 60, 44},
            .button = {230, 234, 242, 255},
            .button_hovered = {215, 224, 241, 255},
            .button_pressed = {198, 208, 228, 255},
            .focus = {24, 96, 220, 255},
            .text_muted = {96, 105, 124, 255},
            .accent = {44, 114, 234, 255},
            .selection = {44, 114, 234, 64},
            .hover = {20, 30, 60, 16},
            .field = {255, 255, 255, 255},
            .field_hovered = {246, 249, 255, 255},
            .window = {244, 246, 250, 255},
            .title = {232, 235, 242, 255},
            .title_active = {213, 223, 242, 255},
            .thumb = {20, 30, 60, 70},
            .shadow = {10, 16, 40, 60},
            .veil = {30, 36, 56, 110}};
}

Theme Theme::compact() const {
    Theme theme = *this;
    theme.text_size = 14;
    theme.corner_radius = 4;
    theme.spacing = 5;
    theme.margin = 8;
    theme.panel_padding = {12, 10};
    theme.button_padding = {10, 3};
    theme.window_padding = {9, 8};
    theme.field_padding = {6, 3};
    theme.field_width = 140;
    theme.indent = 14;
    theme.scroll_bar_width = 6;
    return theme;
}

} // namespace weft
