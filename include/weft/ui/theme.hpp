#pragma once

#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>
#include <weft/draw/font.hpp>

namespace weft {

/// How the GUI looks. Lengths are in screen units.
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

    Font font; ///< The built-in one, if it names no file.
    float text_size = 20;
    float corner_radius = 8;
    float spacing = 10; ///< Between widgets.
    float margin = 16;  ///< Between a panel and the edge of the screen.
    Vec2 panel_padding{28, 24};
    Vec2 button_padding{20, 8};

    int layer = 1'000'000; ///< The canvas layer of the whole GUI.
};

} // namespace weft
