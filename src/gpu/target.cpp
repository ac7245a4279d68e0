#include <weft/gpu/target.hpp>

#include "storage.hpp"

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <algorithm>

namespace weft::gpu {
namespace {

int samples_offered(int wanted, Format format) {
    GLint most = 1;
    // OpenGL ES has a limit for each format, which for floats may be none.
    if (epoxy_is_desktop_gl())
        glGetIntegerv(GL_MAX_SAMPLES, &most);
    else
        glGetInternalformativ(GL_RENDERBUFFER, detail::storage_of(format).internal_format, GL_SAMPLES, 1, &most);
    return std::max(std::min(wanted, most), 1);
}

} // namespace

Target::Target(const Device& device, IVec2 size, const TargetOptions& options)
    : size_(size), has_depth_(options.depth != DepthBuffer::None),
      framebuffer_(device, detail::Object::Kind::Framebuffer) {
    const bool depth_is_texture = has_depth_ && options.depth != DepthBuffer::Hidden;
    if (!options.color && !depth_is_texture)
        throw Error("a target needs a colour, or depth that is sampled or compared");
    if (options.color && !device.can_draw_to(*options.color))
        throw Error("this GPU cannot draw to a target of that format; ask Device::can_draw_to or Device::light_format");
    if (options.samples > 1 && depth_is_texture)
        throw Error("the depth of a multisampled target cannot be a texture; use DepthBuffer::Hidden");

    if (options.color) color_.emplace(device, size, TextureOptions{.format = *options.color});
    if (depth_is_texture)
        depth_.emplace(device, size,
                       TextureOptions{.format = Format::Depth, .compare = options.depth == DepthBuffer::Compared});
    if (color_ && options.samples > 1) samples_ = samples_offered(options.samples, color_->format());

    if (samples_ > 1) resolved_.emplace(device, detail::Object::Kind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_ ? resolved_->use() : framebuffer_.use());
    if (color_) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_->texture_.use(), 0);
    } else {
        const GLenum none = GL_NONE;
        glDrawBuffers(1, &none);
        glReadBuffer(GL_NONE);
    }
    if (color_ && resolved_) {
        expect_complete();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.use());
        attach_storage(GL_COLOR_ATTACHMENT0, color_->format());
    }
    if (depth_)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_->texture_.use(), 0);
    else if (has_depth_)
        attach_storage(GL_DEPTH_ATTACHMENT, Format::Depth);
    expect_complete();

    Device owner = device;
    if (color_) owner.clear(this, {{}, size}, colors::transparent);
    if (has_depth_) owner.clear_depth(*this, {{}, size});
    owner.resolve(*this);
}

void Target::attach_storage(unsigned attachment, Format format) {
    const GLuint name = storage_.emplace_back(framebuffer_.device(), detail::Object::Kind::Renderbuffer).use();
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_ > 1 ? samples_ : 0,
                                     detail::storage_of(format).internal_format, size_.x, size_.y);
    // The driver may round up, and all attachments must agree.
    if (samples_ > 1) glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &samples_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

void Target::expect_complete() const {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error(concat("the driver refuses a render target of ", size_.x, " x ", size_.y));
}

const Texture& Target::texture() const {
    if (!color_) throw Error("a target that holds only depth has no colour; use depth_texture");
    return *color_;
}

const Texture& Target::depth_texture() const {
    if (!depth_) throw Error("a target's depth is a texture only with DepthBuffer::Sampled or DepthBuffer::Compared");
    return *depth_;
}

} // namespace weft::gpu
