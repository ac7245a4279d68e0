#include <weft/gpu/mesh.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <bit>
#include <utility>

namespace weft::gpu {

using Kind = detail::Object::Kind;

Mesh::Mesh(const Device& device, std::size_t vertex_size, std::span<const Attribute> attributes)
    : layout_(device, Kind::VertexArray), vertices_(device, Kind::Buffer), indices_(device, Kind::Buffer) {
    glBindVertexArray(layout_.use());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.use());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.use());

    const auto stride = static_cast<GLsizei>(vertex_size);
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        const auto* offset = std::bit_cast<const GLvoid*>(attribute.offset);
        const auto floats = [&](GLint count) {
            glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, stride, offset);
        };
        switch (attribute.type) {
        case AttributeType::Float: floats(1); break;
        case AttributeType::Vec2: floats(2); break;
        case AttributeType::Vec3: floats(3); break;
        case AttributeType::Vec4: floats(4); break;
        case AttributeType::Color: glVertexAttribPointer(location, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, offset); break;
        case AttributeType::Uint: glVertexAttribIPointer(location, 1, GL_UNSIGNED_INT, stride, offset); break;
        }
        glEnableVertexAttribArray(location++);
    }
}

void Mesh::set_vertices(std::span<const std::byte> vertices) {
    unmap_vertices();
    vertex_bytes_ = vertices.size();
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.use());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size()), vertices.data(), GL_STREAM_DRAW);
}

std::span<std::byte> Mesh::map_vertices(std::size_t bytes) {
    unmap_vertices();
    if (bytes == 0) return {};
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.use());
    if (bytes > vertex_bytes_) {
        vertex_bytes_ = std::bit_ceil(bytes);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertex_bytes_), nullptr, GL_STREAM_DRAW);
    }
    auto* memory = static_cast<std::byte*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    if (memory == nullptr) {
        vertex_bytes_ = 0;
        throw Error(concat("the GPU has no room for ", bytes, " bytes of vertices"));
    }
    mapped_ = true;
    return {memory, bytes};
}

void Mesh::unmap_vertices() {
    if (!std::exchange(mapped_, false)) return;
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.use());
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

void Mesh::set_indices(std::span<const std::uint32_t> indices) {
    glBindVertexArray(layout_.use());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
    index_count_ = indices.size();
}

} // namespace weft::gpu
