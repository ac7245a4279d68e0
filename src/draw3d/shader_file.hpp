#pragma once

#include <weft/assets/live.hpp>

#include <string>

namespace weft::detail::draw3d {

/// A game's shader file, ready to go at the end of a program.
struct ShaderFile {
    std::string name;
    std::string glsl; ///< Line for line as the file is.
    bool has_displace = false;
    bool has_surface = false;
    bool has_finish = false;
    bool discards = false;
};

/// Fails unless it defines one of the three functions, and each that it defines has the right form.
[[nodiscard]] Result<ShaderFile> read_shader_file(const FileContents& file);

} // namespace weft::detail::draw3d
