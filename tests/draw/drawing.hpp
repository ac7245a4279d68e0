#pragma once

#include <weft/draw.hpp>

#include <support/errors.hpp>
#include <support/pixels.hpp>
#include <support/scratch_folder.hpp>

/// Of white on black, in pixels.
inline double area(const weft::Image& image) {
    double sum = 0;
    for (const weft::Color pixel : image.pixels()) sum += pixel.r / 255.0;
    return sum;
}

/// A renderer with no display, whose images are in a folder of their own, and a black canvas of 64 x 64.
class Drawing : public testing::Test {
protected:
    Drawing() { canvas.set_clear_color(weft::colors::black); }

    /// Ends the frame.
    weft::Image picture() {
        weft::Image image = renderer.capture(canvas).value();
        canvas.clear();
        return image;
    }

    weft::Rect ink() { return support::ink_bounds(picture(), canvas.clear_color()); }

    support::ScratchFolder folder;
    weft::Window window = weft::Window::open({.size = {64, 64}, .hidden = true}).value();
    weft::Renderer renderer = weft::Renderer::create(window, weft::Assets({folder.path()})).value();
    weft::Canvas canvas{{64, 64}};
};
