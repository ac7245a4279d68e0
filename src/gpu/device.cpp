#include <weft/gpu/device.hpp>

#include <weft/core/text.hpp>
#include <weft/gpu/mesh.hpp>
#include <weft/gpu/shader.hpp>
#include <weft/gpu/target.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <bit>

namespace weft::gpu {

struct detail::DeviceState {
    GlContext context;
    IVec2 window_size;
    int texture_limit = 0;
    std::uint64_t draw_calls = 0;
};

Region intersection(Region a, Region b) {
    const IVec2 a_end = a.position + a.size;
    const IVec2 b_end = b.position + b.size;
    const IVec2 start{std::max(a.position.x, b.position.x), std::max(a.position.y, b.position.y)};
    const IVec2 size = IVec2{std::min(a_end.x, b_end.x), std::min(a_end.y, b_end.y)} - start;
    return {start, {std::max(size.x, 0), std::max(size.y, 0)}};
}

Device::Device(const Window& window)
    : state_(std::make_shared<detail::DeviceState>(detail::DeviceState{window.gl_context(), window.pixel_size()})) {
    make_current();
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &state_->texture_limit);
    state_->texture_limit = std::min(state_->texture_limit, Image::side_limit);
    glDisable(GL_DITHER);
}

void Device::make_current() const {
    state_->context.make_current();
}

int Device::texture_limit() const {
    return state_->texture_limit;
}

std::string Device::name() const {
    make_current();
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Device::set_window_size(IVec2 size) {
    state_->window_size = size;
}

std::uint64_t Device::draw_calls() const {
    return state_->draw_calls;
}

void Device::bind(const Target* target, Region region) const {
    make_current();
    glBindFramebuffer(GL_FRAMEBUFFER, target == nullptr ? 0 : target->framebuffer_.use_on(*this));
    glViewport(region.position.x, first_row(target, region), region.size.x, region.size.y);
    cut_to(target, region);
}

void Device::cut_to(const Target* target, Region region) const {
    glScissor(region.position.x, first_row(target, region), region.size.x, region.size.y);
    glEnable(GL_SCISSOR_TEST);
}

int Device::first_row(const Target* target, Region region) const {
    // The window counts its rows from the bottom.
    return target == nullptr ? state_->window_size.y - region.position.y - region.size.y : region.position.y;
}

void Device::clear(const Target* target, Region region, Color color) {
    bind(target, region);
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glClearColor(share(color.r), share(color.g), share(color.b), share(color.a));
    glClear(GL_COLOR_BUFFER_BIT);
}

void Device::draw(const Shader& shader, const Mesh& mesh, const Draw& draw) {
    if (std::size_t{draw.first_index} + draw.index_count > mesh.index_count())
        throw Error(concat("a draw of ", draw.index_count, " indices from ", draw.first_index, " runs past the mesh's ",
                           mesh.index_count()));

    if (mesh.mapped_) throw Error("a mesh was drawn while its vertices are mapped; call unmap_vertices first");

    bind(draw.target, draw.viewport);
    if (draw.clip) cut_to(draw.target, intersection(*draw.clip, draw.viewport));
    if (draw.blend == Blend::Premultiplied) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else if (draw.blend == Blend::Multiply) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        glDisable(GL_BLEND);
    }
    GLenum unit = GL_TEXTURE0;
    for (const Texture* texture : draw.textures) {
        glActiveTexture(unit++);
        glBindTexture(GL_TEXTURE_2D, texture == nullptr ? 0 : texture->texture_.use_on(*this));
    }
    glUseProgram(shader.program_.use_on(*this));
    glBindVertexArray(mesh.layout_.use_on(*this));
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count), GL_UNSIGNED_INT,
                            std::bit_cast<const GLvoid*>(draw.first_index * sizeof(std::uint32_t)),
                            static_cast<GLsizei>(draw.instance_count));
    ++state_->draw_calls;
}

Image Device::read(const Target* target) const {
    Image image(target == nullptr ? state_->window_size : target->size());
    const IVec2 size = image.size();
    if (image.pixels().empty()) return image;
    bind(target, {{}, size});
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    if (target == nullptr) {
        const auto row = [&](int y) { return std::span(&image.at(0, y), static_cast<std::size_t>(size.x)); };
        for (int y = 0; y < size.y / 2; ++y) std::ranges::swap_ranges(row(y), row(size.y - 1 - y));
    }
    return image;
}

} // namespace weft::gpu
