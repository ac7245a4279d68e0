#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/insets.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>
#include <weft/draw/font.hpp>

namespace weft {

/// A nine-slice picture that is drawn in place of one of the theme's plain boxes.
struct Skin {
    AssetId image;   ///< The plain box is drawn, if this is no asset.
    Insets borders;  ///< In the image's pixels. They keep their thickness while the rest stretches.
    Rect region;     ///< The part of the image to use. All of it, if empty.
    float scale = 1; ///< GUI units per pixel of the borders.
    Color tint = colors::white;
    ImageFilter filter = ImageFilter::Linear;
};

struct Skins {
    Skin panel;  ///< Also modals, popups and tooltips.
    Skin window; ///< `panel`, if unset.
    Skin title;  ///< A window's title bar.
    Skin button;
    Skin button_hovered; ///< `button`, if unset.
    Skin button_pressed; ///< `button`, if unset.
    Skin field;          ///< Behind text inputs, lists, checkboxes and bars.
    Skin fill;           ///< The filled part of a bar, and a ticked checkbox.
    Skin thumb;          ///< Of a scroll bar or a slider.
    Skin focus;          ///< Over the focused widget.
};

/// How the GUI looks. Lengths are in GUI units, which are the screen's unless the `Ui` has a scale.
struct Theme {
    Color text{236, 240, 248, 255};
    Color text_disabled{122, 130, 150, 255};
    Color text_shadow{0, 0, 0, 140}; ///< Behind labels that have no panel behind them.
    Color panel{17, 21, 34, 235};
    Color border{255, 255, 255, 34};
    Color button{44, 53, 78, 255};
    Color button_hovered{62, 76, 114, 255};
    Color button_pressed{33, 40, 60, 255};
    Color focus{110, 190, 255, 255};

    Color text_muted{158, 168, 190, 255}; ///< Hints, and tabs that are not chosen.
    Color accent{66, 133, 244, 255};      ///< Ticks, bars and whatever is switched on.
    Color on_accent{255, 255, 255, 255};
    Color selection{66, 133, 244, 96}; ///< Behind chosen rows and selected text.
    Color hover{255, 255, 255, 16};    ///< Over a row under the pointer.
    Color field{10, 13, 22, 255};      ///< Behind text inputs, lists, checkboxes and bars.
    Color field_hovered{15, 19, 32, 255};
    Color window{23, 28, 43, 255}; ///< Also modals, popups and tooltips.
    Color title{29, 35, 53, 255};
    Color title_active{40, 50, 78, 255};
    Color thumb{255, 255, 255, 60}; ///< Of a scroll bar.
    Color shadow{0, 0, 0, 110};     ///< Around windows and popups.
    Color veil{4, 6, 12, 150};      ///< Over all that is behind a modal.

    Font font; ///< The built-in one, if it names no file.
    float text_size = 20;
    float corner_radius = 8;
    float spacing = 10; ///< Between widgets.
    float margin = 16;  ///< Between a panel and the edge of the screen.
    Vec2 panel_padding{28, 24};
    Vec2 button_padding{20, 8};
    Vec2 window_padding{14, 12};
    Vec2 field_padding{10, 5}; ///< Around the text of fields and rows.
    float field_width = 200;   ///< Of a field that has nothing to fill.
    float indent = 20;         ///< Of each level of a tree.
    float scroll_bar_width = 8;
    float tooltip_delay = 0.5F; ///< In seconds.

    Skins skins;

    int layer = 1'000'000; ///< The canvas layer of the whole GUI.

    /// Dark text on pale panels.
    [[nodiscard]] static Theme light();
    /// The same colours with small text and tight spacing, for tools.
    [[nodiscard]] Theme compact() const;
};

} // namespace weft
