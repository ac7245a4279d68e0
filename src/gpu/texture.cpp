#include <weft/gpu/texture.hpp>

#include "storage.hpp"

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <bit>

namespace weft::gpu {
namespace {

IVec2 size_of_level(IVec2 size, int level) {
    return {std::max(size.x >> level, 1), std::max(size.y >> level, 1)};
}

bool is_filtered(const TextureOptions& options) {
    if (options.format == Format::Depth) return options.compare;
    return options.format != Format::Rgba32Float && options.format != Format::Rgba32Uint;
}

GLint filter_name(bool linear, Mipmaps mipmaps) {
    if (mipmaps == Mipmaps::Nearest) return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    if (mipmaps == Mipmaps::Linear) return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    return linear ? GL_LINEAR : GL_NEAREST;
}

GLint wrap_name(Wrap wrap) {
    if (wrap == Wrap::Repeat) return GL_REPEAT;
    return wrap == Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

void set_sampling(GLenum binding, const TextureOptions& options) {
    const auto linear = [&](ImageFilter filter) { return filter == ImageFilter::Linear && is_filtered(options); };
    glTexParameteri(binding, GL_TEXTURE_MIN_FILTER,
                    filter_name(linear(options.shrink_filter.value_or(options.filter)), options.mipmaps));
    glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, filter_name(linear(options.filter), Mipmaps::None));
    glTexParameteri(binding, GL_TEXTURE_WRAP_S, wrap_name(options.wrap_u));
    glTexParameteri(binding, GL_TEXTURE_WRAP_T, wrap_name(options.wrap_v));
    if (options.compare) {
        glTexParameteri(binding, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(binding, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
    if (options.anisotropy > 1 && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        GLfloat most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glTexParameterf(binding, GL_TEXTURE_MAX_ANISOTROPY_EXT, std::min(options.anisotropy, most));
    }
}

} // namespace

Texture::Texture(const Device& device, IVec2 size, const TextureOptions& options)
    : texture_(device, detail::Object::Kind::Texture), size_(size), format_(options.format), layers_(options.layers) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > device.max_texture_side())
        throw Error(concat("a texture cannot be ", size.x, " x ", size.y, "; on this GPU each side is from 1 to ",
                           device.max_texture_side()));
    if (layers_ < 0 || layers_ > device.max_layers())
        throw Error(concat("a texture cannot have ", layers_, " layers; this GPU's limit is ", device.max_layers()));
    if (options.compare && format_ != Format::Depth) throw Error("only a texture of depth can be compared");
    if (options.mipmaps != Mipmaps::None) {
        if (format_ == Format::Depth || !is_filtered(options))
            throw Error("only a texture of Rgba8, Srgba8 or Rgba16Float can have mipmaps");
        levels_ = 32 - std::countl_zero(static_cast<std::uint32_t>(std::max(size.x, size.y)));
    }

    glBindTexture(binding(), texture_.use());
    set_sampling(binding(), options);
    const detail::Storage storage = detail::storage_of(format_);
    const auto stored_as = static_cast<GLint>(storage.internal_format);
    for (int level = 0; level < levels_; ++level) {
        const auto [x, y] = size_of_level(size, level);
        if (layers_ > 0)
            glTexImage3D(binding(), level, stored_as, x, y, layers_, 0, storage.channels, storage.type, nullptr);
        else
            glTexImage2D(binding(), level, stored_as, x, y, 0, storage.channels, storage.type, nullptr);
    }
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw Error(concat("the GPU has no memory for a texture of ", size.x, " x ", size.y));
}

unsigned Texture::binding() const {
    return layers_ > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void Texture::write(Region region, std::span<const std::byte> pixels, Slice slice) {
    if (slice.layer < 0 || slice.layer >= std::max(layers_, 1) || slice.level < 0 || slice.level >= levels_)
        throw Error(concat("there is no layer ", slice.layer, " at level ", slice.level, " in a texture of ",
                           std::max(layers_, 1), " layers and ", levels_, " levels"));
    const IVec2 room = size_of_level(size_, slice.level);
    const auto [at, size] = region;
    if (std::min({at.x, at.y, size.x, size.y}) < 0 || size.x > room.x - at.x || size.y > room.y - at.y)
        throw Error(concat("a region of ", size.x, " x ", size.y, " at (", at.x, ", ", at.y,
                           ") is not inside a texture of ", room.x, " x ", room.y));
    const detail::Storage storage = detail::storage_of(format_);
    const std::size_t needed =
        static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) * storage.pixel_bytes;
    if (pixels.size() != needed)
        throw Error(concat("a region of ", size.x, " x ", size.y, " takes ", needed, " bytes, not ", pixels.size()));

    glBindTexture(binding(), texture_.use());
    if (layers_ > 0)
        glTexSubImage3D(binding(), slice.level, at.x, at.y, slice.layer, size.x, size.y, 1, storage.channels,
                        storage.type, pixels.data());
    else
        glTexSubImage2D(binding(), slice.level, at.x, at.y, size.x, size.y, storage.channels, storage.type,
                        pixels.data());
}

void Texture::make_mipmaps() {
    if (levels_ == 1) return;
    glBindTexture(binding(), texture_.use());
    glGenerateMipmap(binding());
}

void Texture::copy_from(const Texture& source, Region region) {
    if (intersection(region, {{}, source.size_}) != region) throw Error("a region to copy is not inside its texture");
    if (region.size.x > size_.x || region.size.y > size_.y || format_ != Format::Rgba8 ||
        source.format_ != Format::Rgba8 || layers_ > 0 || source.layers_ > 0)
        throw Error("a texture can be copied only into one at least as large, and both must be Rgba8 and no array");

    const detail::Object reader(texture_.device(), detail::Object::Kind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, reader.use());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           source.texture_.use_on(texture_.device()), 0);
    glBindTexture(GL_TEXTURE_2D, texture_.use());
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, region.position.x, region.position.y, region.size.x, region.size.y);
}

} // namespace weft::gpu
