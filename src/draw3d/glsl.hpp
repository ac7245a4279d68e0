#pragma once

// The GLSL that `ShaderLibrary` puts before a painter's own. A name that starts `weft_` is for painters alone, and the
// others are also for a game's shader files, as docs/reference/3d-shaders.md tells.
//
// A painter's vertex stage fills a `Vertex`, and calls
//     vec3 weft_place(inout Vertex vertex, vec3 offset, vec4 parameters)
// with its offset from the eye. That runs the file's `displace`, sets gl_Position and returns the offset after it.
//
// Its fragment stage changes what it likes of
//     Surface weft_surface(vec3 offset, vec3 normal, vec4 parameters)
// and ends with
//     void weft_paint(Surface surface, float cutoff)
// which runs the file's `surface` and `finish`, cuts out, lights, fogs and writes the result, as the pass needs.
// Unless WEFT_SURFACE is defined, a pass wants depth alone, and the stage should do nothing.

#include <string_view>

namespace weft::detail::draw3d::glsl {

// Both stages have these, in this order.
extern const std::string_view common;
extern const std::string_view sky;
extern const std::string_view lighting;

// And then one of these.
extern const std::string_view vertex_library;
extern const std::string_view fragment_library;

} // namespace weft::detail::draw3d::glsl
