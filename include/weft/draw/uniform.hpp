#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace weft {
namespace detail {

struct UniformValue {
    enum class Kind : std::uint8_t { Number, Vec2, Vec3, Vec4, Color, Image };

    Kind kind = Kind::Number;
    Vec4 numbers;
    AssetId image;
};

} // namespace detail

/// A value for one of a shader's uniforms, such as `{"time", 2.5}` or `{"lights[1]", position}`.
class Uniform {
public:
    /// For a float, int, uint or bool. It passes through a float, so whole numbers are exact up to 2^24.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Uniform(std::string_view name, Number number) : name_(name), value_{Kind::Number, {static_cast<float>(number)}} {}
    Uniform(std::string_view name, Vec2 vector) : name_(name), value_{Kind::Vec2, {vector.x, vector.y}} {}
    Uniform(std::string_view name, Vec3 vector) : name_(name), value_{Kind::Vec3, {vector.x, vector.y, vector.z}} {}
    Uniform(std::string_view name, Vec4 vector) : name_(name), value_{Kind::Vec4, vector} {}
    /// For a vec4 or a vec3, with channels from 0 to 1.
    Uniform(std::string_view name, Color color);
    /// For a sampler2D: any image that a sprite could show.
    Uniform(std::string_view name, AssetId image) : name_(name), value_{Kind::Image, {}, image} {}

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] const detail::UniformValue& value() const { return value_; }

private:
    using Kind = detail::UniformValue::Kind;

    std::string_view name_;
    detail::UniformValue value_;
};

} // namespace weft
