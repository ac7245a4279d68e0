#pragma once

#include <weft/core/mat.hpp>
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
    std::string_view vertex_prelude;       ///< The same for `vertex`.
    std::span<const char* const> blocks;   ///< The uniform blocks that `Draw::blocks` feed, in order.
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
    /// compilers remove those. Names are looked up without asking the driver.
    void set(const char* uniform, float value);
    void set(const char* uniform, Vec2 value);
    void set(const char* uniform, Vec3 value);
    void set(const char* uniform, Vec4 value);
    void set(const char* uniform, const Mat4& value);
    /// For an int, a bool or a float.
    void set(const char* uniform, int value);
    void set(const char* uniform, IVec3 value);
    /// An array, from its start. Values past its end are ignored.
    void set(const char* uniform, std::span<const float> values);
    void set(const char* uniform, std::span<const Vec3> values);
    void set(const char* uniform, std::span<const Vec4> values);
    void set(const char* uniform, std::span<const Mat4> values);

    [[nodiscard]] std::vector<UniformSlot> uniforms() const;
    /// Takes as many components as the slot has. For a sampler, the first is a place in `Draw::textures`.
    void set(const UniformSlot& slot, Vec4 value);

private:
    friend class Device;
    explicit Shader(const Device& device) : program_(device, detail::Object::Kind::Program) {}

    struct Known {
        std::string name;
        int location = -1;
        bool is_float = false;
    };

    /// Puts the program to use.
    [[nodiscard]] const Known& locate(const char* uniform);

    detail::Object program_;
    std::vector<Known> known_; ///< Each name that was ever set, in order of name.
};

} // namespace weft::gpu
