#pragma once

#include <weft/gpu/device.hpp>

#include <cstdint>

namespace weft::gpu::detail {

/// Owns one OpenGL object. The classes of this module are made of these.
class Object {
public:
    enum class Kind : std::uint8_t { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer, Program };

    Object(Device device, Kind kind);
    Object(Object&& other) noexcept;
    Object& operator=(Object&& other) noexcept;
    ~Object();

    /// Makes its context current, and gives its name there. Throws if it was moved from.
    [[nodiscard]] unsigned use() const;
    /// The same, and throws unless it belongs to `device`.
    [[nodiscard]] unsigned use_on(const Device& device) const;
    /// Makes a program the one in use.
    void use_program() const;
    [[nodiscard]] const Device& device() const { return device_; }

private:
    Device device_;
    Kind kind_;
    unsigned name_ = 0;
};

} // namespace weft::gpu::detail
