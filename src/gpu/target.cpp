#include <weft/gpu/target.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

namespace weft::gpu {

Target::Target(const Device& device, IVec2 size)
    : texture_(device, size), framebuffer_(device, detail::Object::Kind::Framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.use());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.texture_.use(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error(concat("the driver refuses a render target of ", size.x, " x ", size.y));
    Device(device).clear(this, {{}, size}, colors::transparent);
}

} // namespace weft::gpu
