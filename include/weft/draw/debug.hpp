#pragma once

#include <weft/draw/canvas.hpp>

#include <string_view>

/// Marks on the world for seeing what a game is doing. Positions are in the world, but thicknesses, arrowheads and
/// letters are in screen units, so they look the same at any zoom and in every view.
/// Each call uses the cameras that the canvas has at that moment.
namespace weft::debug {

/// Over a game's own layers, and under the GUI.
inline constexpr int default_layer = 900'000;

struct MarkOptions {
    Color color = colors::yellow;
    float width = 2;
    int layer = default_layer;
};

struct LabelOptions {
    Color color = colors::white;
    float size = 14;
    Vec2 offset; ///< On the screen.
    Align align = Align::Center;
    Align vertical_align = Align::Center;
    int layer = default_layer;
};

struct GridOptions {
    Vec2 cell{32, 32}; ///< In the world. It doubles until lines are at least 8 screen units apart.
    Vec2 origin;
    Color color{255, 255, 255, 36};
    Color axis_color{255, 255, 255, 120}; ///< Of the two lines through the origin.
    float width = 1;
    int layer = default_layer;
};

/// Fills each view. Throws unless both sides of the cell are above zero.
void grid(Canvas& canvas, const GridOptions& options = {});
/// Its tip is at `to`. One that is too short for its head has a smaller one, and one with no length is a dot.
void arrow(Canvas& canvas, Vec2 from, Vec2 to, const MarkOptions& options = {});
void line(Canvas& canvas, Vec2 from, Vec2 to, const MarkOptions& options = {});
/// These two are outlines, which lie just inside the edge.
void rect(Canvas& canvas, Rect rect, const MarkOptions& options = {});
void circle(Canvas& canvas, Vec2 center, float radius, const MarkOptions& options = {});
/// Upright however the camera turns, with a shadow so that it shows on any background.
void label(Canvas& canvas, std::string_view text, Vec2 position, const LabelOptions& options = {});

} // namespace weft::debug
