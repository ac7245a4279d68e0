#pragma once

// The immediate-mode 2D canvas, and the renderer that shows it.

#include <weft/draw/canvas.hpp>
#include <weft/draw/debug.hpp>
#include <weft/draw/debug_ai.hpp>
#include <weft/draw/debug_physics.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/font.hpp>
#include <weft/draw/fonts.hpp>
#include <weft/draw/overlay.hpp>
#include <weft/draw/particles.hpp>
#include <weft/draw/renderer.hpp>
#include <weft/draw/text.hpp>
#include <weft/draw/uniform.hpp>
#include <weft/draw/view.hpp>
