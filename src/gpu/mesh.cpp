#include <weft/gpu/mesh.hpp>

#include <epoxy/gl.h>

#include <bit>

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
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.use());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size()), vertices.data(), GL_STREAM_DRAW);
}

void Mesh::set_indices(std::span<const std::uint32_t> indices) {
    glBindVertexArray(layout_.use());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
    index_count_ = indices.size();
}

} // namespace weft::gpu
