#include "device_state.hpp"

#include <weft/core/text.hpp>
#include <weft/gpu/mesh.hpp>
#include <weft/gpu/shader.hpp>
#include <weft/gpu/target.hpp>

#include <epoxy/gl.h>

#include <bit>

namespace weft::gpu {
namespace {

void expect_within(std::uint32_t first, std::uint32_t count, const char* things, const char* owner, std::size_t size) {
    if (std::size_t{first} + count > size)
        throw Error(concat("a draw of ", count, ' ', things, " from ", first, " runs past the ", owner, "'s ", size));
}

} // namespace

void Device::check(const Mesh& mesh, const Draw& draw) {
    if (draw.indices != nullptr)
        expect_within(draw.first_index, draw.index_count, "indices", "index buffer", draw.indices->size());
    else
        expect_within(draw.first_index, draw.index_count, "indices", "mesh", mesh.index_count());
    if (mesh.attribute_count_ > 0)
        expect_within(draw.first_vertex, draw.vertex_count, "vertices", "mesh",
                      mesh.vertices_.size() / mesh.vertex_size_);
    if (!mesh.instance_attributes_.empty()) {
        if (draw.instances == nullptr) throw Error("a mesh with instance attributes was drawn without Draw::instances");
        expect_within(draw.first_instance, draw.instance_count, "instances", "buffer",
                      draw.instances->size() / mesh.instance_size_);
    }
    if (draw.index_count > 0 && (draw.first_vertex > 0 || draw.vertex_count > 0))
        throw Error("a draw takes a range of indices or a range of vertices, but was given both");
    if (mesh.mapped_) throw Error("a mesh was drawn while its vertices are mapped; call unmap_vertices first");
    if ((draw.depth.test != DepthTest::Always || draw.depth.write) &&
        (draw.target == nullptr || !draw.target->has_depth_))
        throw Error("a draw uses depth where there is no depth buffer; draw to a Target with TargetOptions::depth");
}

void Device::bind_inputs(const Mesh& mesh, const Draw& draw) const {
    GLenum unit = GL_TEXTURE0;
    for (const Texture* texture : draw.textures) {
        glActiveTexture(unit++);
        if (texture == nullptr)
            glBindTexture(GL_TEXTURE_2D, 0);
        else
            glBindTexture(texture->binding(), texture->texture_.use_on(*this));
    }
    GLuint slot = 0;
    for (const Buffer* block : draw.blocks)
        glBindBufferBase(GL_UNIFORM_BUFFER, slot++, block == nullptr ? 0 : block->buffer_.use_on(*this));

    glBindVertexArray(mesh.layout_.use_on(*this));
    if (!mesh.instance_attributes_.empty()) {
        glBindBuffer(GL_ARRAY_BUFFER, draw.instances->buffer_.use_on(*this));
        mesh.point_at_instances(draw.first_instance);
    }
}

void Device::draw(const Shader& shader, const Mesh& mesh, const Draw& draw) {
    check(mesh, draw);
    if (draw.viewport.empty()) return;
    bind(draw.target, draw.viewport);
    detail::Pipeline& pipeline = state_->pipeline;
    if (draw.clip) pipeline.set_scissor(state_->rows_of(draw.target, intersection(*draw.clip, draw.viewport)));
    pipeline.set_blend(draw.blend);
    pipeline.set_depth(draw.depth);
    pipeline.set_cull(draw.cull, draw.target == nullptr);
    pipeline.set_alpha_to_coverage(draw.alpha_to_coverage && draw.target != nullptr && draw.target->samples() > 1);
    pipeline.set_program(shader.program_.use_on(*this));
    bind_inputs(mesh, draw);

    const GLenum mode = draw.topology == Topology::Lines ? GL_LINES : GL_TRIANGLES;
    const auto instances = static_cast<GLsizei>(draw.instance_count);
    if (draw.index_count > 0) {
        const IndexBuffer& indices = draw.indices != nullptr ? *draw.indices : mesh.indices_;
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.buffer_.buffer_.use_on(*this));
        glDrawElementsInstanced(mode, static_cast<GLsizei>(draw.index_count),
                                indices.index_bytes_ == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                std::bit_cast<const GLvoid*>(draw.first_index * indices.index_bytes_), instances);
    } else {
        glDrawArraysInstanced(mode, static_cast<GLint>(draw.first_vertex), static_cast<GLsizei>(draw.vertex_count),
                              instances);
    }
    ++state_->draw_calls;
}

} // namespace weft::gpu
