#include <weft/gpu/texture.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <algorithm>

namespace weft::gpu {
namespace {

struct Storage {
    GLint internal_format;
    GLenum channels;
    GLenum type;
    std::size_t pixel_bytes;
};

Storage storage_of(Format format) {
    if (format == Format::Rgba32Float) return {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
    if (format == Format::Rgba32Uint) return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
    return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
}

} // namespace

Texture::Texture(const Device& device, IVec2 size, const TextureOptions& options)
    : texture_(device, detail::Object::Kind::Texture), size_(size), format_(options.format) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > device.texture_limit())
        throw Error(concat("a texture cannot be ", size.x, " x ", size.y, "; on this GPU each side is from 1 to ",
                           device.texture_limit()));

    glBindTexture(GL_TEXTURE_2D, texture_.use());
    const GLint filter = options.filter == Filter::Linear && format_ == Format::Rgba8 ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    const Storage storage = storage_of(format_);
    glTexImage2D(GL_TEXTURE_2D, 0, storage.internal_format, size.x, size.y, 0, storage.channels, storage.type, nullptr);
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw Error(concat("the GPU has no memory for a texture of ", size.x, " x ", size.y));
}

void Texture::write(Region region, std::span<const std::byte> pixels) {
    const auto [at, size] = region;
    if (std::min({at.x, at.y, size.x, size.y}) < 0 || size.x > size_.x - at.x || size.y > size_.y - at.y)
        throw Error(concat("a region of ", size.x, " x ", size.y, " at (", at.x, ", ", at.y,
                           ") is not inside a texture of ", size_.x, " x ", size_.y));
    const Storage storage = storage_of(format_);
    const std::size_t needed =
        static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) * storage.pixel_bytes;
    if (pixels.size() != needed)
        throw Error(concat("a region of ", size.x, " x ", size.y, " takes ", needed, " bytes, not ", pixels.size()));

    glBindTexture(GL_TEXTURE_2D, texture_.use());
    glTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, size.x, size.y, storage.channels, storage.type, pixels.data());
}

void Texture::copy_from(const Texture& source, Region region) {
    if (intersection(region, {{}, source.size_}) != region) throw Error("a region to copy is not inside its texture");
    if (region.size.x > size_.x || region.size.y > size_.y || format_ != Format::Rgba8 ||
        source.format_ != Format::Rgba8)
        throw Error("a texture can be copied only into one at least as large, and both must be Rgba8");

    const detail::Object reader(texture_.device(), detail::Object::Kind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, reader.use());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           source.texture_.use_on(texture_.device()), 0);
    glBindTexture(GL_TEXTURE_2D, texture_.use());
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, region.position.x, region.position.y, region.size.x, region.size.y);
}

} // namespace weft::gpu
