#pragma once

#include <weft/assets/live.hpp>
#include <weft/gpu/shader.hpp>

#include <cstdint>

namespace weft::detail {

/// What a shader file colours.
enum class ShaderRole : std::uint8_t { Calls, Post };

/// A game's shader file, compiled inside one of the engine's programs.
struct ShaderProgram {
    gpu::Shader shader;
    std::vector<gpu::UniformSlot> uniforms; ///< The file's own, as it names them.
    std::string text;
    std::size_t engine_textures = 0; ///< How many come before the file's own.
};

/// How many images a shader file may sample besides what it colours.
inline constexpr std::size_t most_shader_images = 8;

/// Whether `word` is in GLSL `text` as a whole name.
[[nodiscard]] bool has_word(std::string_view text, std::string_view word);

[[nodiscard]] Result<ShaderProgram> compile_shader_file(const gpu::Device& device, const FileContents& file,
                                                        ShaderRole role);

} // namespace weft::detail
