#pragma once

#include <weft/core/result.hpp>
#include <weft/core/vec.hpp>
#include <weft/gpu/detail/object.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft::gpu {

/// GLSL without a `#version` line: the right one for the driver is supplied, and line numbers stay true.
struct ShaderSource {
    std::string_view name = "shader"; ///< For errors.
    std::string_view vertex;
    std::string_view fragment;
    std::span<const char* const> samplers; ///< The uniforms that `Draw::textures` feed, in order.
    std::string_view fragment_prelude;     ///< Comes before `fragment`, and does not count among its lines.
};

/// A uniform that a shader uses. An array has one for each element, such as "lights[2]".
struct UniformSlot {
    /// `Whole` is bool, int and their vectors. `Other` cannot be set.
    enum class Kind : std::uint8_t { Float, Whole, Unsigned, Sampler, Other };

    std::string name;
    Kind kind = Kind::Other;
    int components = 1;
    Vec4 value; ///< When it was listed.
    int location = -1;
};

class Shader {
public:
    /// Each line of the error starts "name:line: ", as far as the driver gives one.
    [[nodiscard]] static Result<Shader> compile(const Device& device, const ShaderSource& source);

    /// A uniform keeps its value until it is set again. One that the shader does not use is ignored, since
    /// compilers remove those.
    void set(const char* uniform, float value);
    void set(const char* uniform, Vec2 value);
    void set(const char* uniform, Vec4 value);

    [[nodiscard]] std::vector<UniformSlot> uniforms() const;
    /// Takes as many components as the slot has. For a sampler, the first is a place in `Draw::textures`.
    void set(const UniformSlot& slot, Vec4 value);

private:
    friend class Device;
    explicit Shader(const Device& device) : program_(device, detail::Object::Kind::Program) {}

    detail::Object program_;
};

} // namespace weft::gpu
