#pragma once

#include <weft/gpu/device.hpp>

#include <epoxy/gl.h>

#include <cstddef>

namespace weft::gpu::detail {

/// A format in OpenGL's terms, and the pixels that are written to it.
struct Storage {
    GLenum internal_format;
    GLenum channels;
    GLenum type;
    std::size_t pixel_bytes;
};

[[nodiscard]] constexpr Storage storage_of(Format format) {
    switch (format) {
    case Format::Rgba8: break;
    case Format::Rgba32Float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
    case Format::Rgba32Uint: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
    case Format::Srgba8: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
    case Format::Rgba16Float: return {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16};
    case Format::Depth: return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4};
    }
    return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
}

} // namespace weft::gpu::detail
