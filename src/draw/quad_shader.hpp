#pragma once

#include <weft/gpu/shader.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace weft::detail {

/// How a quad is filled, and what the four numbers that go with it mean. Lengths are in pixels. A whole, which
/// a game's shader needs for `uv`, is a rectangle in the source's units. A path's comes after its edges.
enum class Fill : std::uint8_t {
    Image,   ///< None. It samples nothing outside its source.
    Region,  ///< The least and greatest texel to sample.
    Mask,    ///< The whole that it is a tile of. It is sampled as `Image` is, but holds a glyph's coverage.
    Solid,   ///< The whole that it is a tile of.
    Box,     ///< Half its width and height, its corner radius and its outline.
    Glyph,   ///< The distance that 255 stands for, and the pen's radius.
    Polygon, ///< How many edges follow, and its outline.
    Line,    ///< How many edges follow, half its width, and whether the first starts flat and the last ends flat.
};

/// The costliest fills that a program knows. A software rasteriser pays for every branch at every pixel, so each
/// draw takes the least that will do.
enum class Repertoire : std::uint8_t { WholeImages, Images, Shapes, Paths };

/// The tables that the shader reads are this many texels wide.
inline constexpr int quad_table_width = 1024;
/// Enough to keep a GPU's vertex stage full, and few enough that Mesa's software rasteriser takes an instance in one
/// piece, and so fills its upright quads as rectangles.
inline constexpr std::uint32_t quads_per_instance = 128;
inline constexpr std::array quad_samplers{"atlas", "quads", "forms"};

[[nodiscard]] std::string quad_vertex_stage(Repertoire repertoire = Repertoire::Paths);
/// All of the fragment stage but its `main`. `quad_color()` is the pixel's colour, premultiplied and tinted.
[[nodiscard]] std::string quad_fragment_library(Repertoire repertoire = Repertoire::Paths);

[[nodiscard]] Result<gpu::Shader> compile_quad_shader(const gpu::Device& device, Repertoire repertoire);

} // namespace weft::detail
