#pragma once

#include <weft/core/result.hpp>
#include <weft/core/vec.hpp>
#include <weft/gpu/detail/object.hpp>

#include <span>
#include <string_view>

namespace weft::gpu {

/// GLSL without a `#version` line: the right one for the driver is supplied, and line numbers stay true.
struct ShaderSource {
    std::string_view name = "shader"; ///< For errors.
    std::string_view vertex;
    std::string_view fragment;
    std::span<const char* const> samplers; ///< The uniforms that `Draw::textures` feed, in order.
};

class Shader {
public:
    /// The error names the shader and the stage, and holds the compiler's log.
    [[nodiscard]] static Result<Shader> compile(const Device& device, const ShaderSource& source);

    /// A uniform keeps its value until it is set again. One that the shader does not use is ignored, since
    /// compilers remove those.
    void set(const char* uniform, float value);
    void set(const char* uniform, Vec2 value);

private:
    friend class Device;
    explicit Shader(const Device& device) : program_(device, detail::Object::Kind::Program) {}

    detail::Object program_;
};

} // namespace weft::gpu
