#include <weft/gpu/mesh.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <bit>
#include <utility>

namespace weft::gpu {
namespace {

/// The fewest that OpenGL 3.3 and ES 3.0 promise.
constexpr std::size_t most_attributes = 16;

struct Field {
    enum class Reading : std::uint8_t { Float, Unit, Whole };

    GLint count;
    GLenum type;
    std::size_t bytes;
    Reading reading;
};

Field field_of(AttributeType type) {
    using enum Field::Reading;
    switch (type) {
    case AttributeType::Float: break;
    case AttributeType::Vec2: return {2, GL_FLOAT, 8, Float};
    case AttributeType::Vec3: return {3, GL_FLOAT, 12, Float};
    case AttributeType::Vec4: return {4, GL_FLOAT, 16, Float};
    case AttributeType::Color: return {4, GL_UNSIGNED_BYTE, 4, Unit};
    case AttributeType::Uint: return {1, GL_UNSIGNED_INT, 4, Whole};
    case AttributeType::Uint2: return {2, GL_UNSIGNED_INT, 8, Whole};
    case AttributeType::Uint4: return {4, GL_UNSIGNED_INT, 16, Whole};
    case AttributeType::Int: return {1, GL_INT, 4, Whole};
    case AttributeType::Bytes4: return {4, GL_UNSIGNED_BYTE, 4, Whole};
    case AttributeType::Shorts2: return {2, GL_SHORT, 4, Whole};
    case AttributeType::Shorts4: return {4, GL_SHORT, 8, Whole};
    case AttributeType::SignedUnitBytes4: return {4, GL_BYTE, 4, Unit};
    case AttributeType::UnitShorts2: return {2, GL_UNSIGNED_SHORT, 4, Unit};
    }
    return {1, GL_FLOAT, 4, Float};
}

void expect_inside(std::span<const Attribute> attributes, std::size_t size, const char* whole) {
    for (const Attribute& attribute : attributes)
        if (const std::size_t bytes = field_of(attribute.type).bytes; bytes > size || attribute.offset > size - bytes)
            throw Error(concat("an attribute of ", bytes, " bytes at ", attribute.offset, " is not inside ", whole,
                               " of ", size));
}

/// At the buffer that is bound.
void point(std::span<const Attribute> attributes, std::size_t first_location, std::size_t size, std::size_t start) {
    auto location = static_cast<GLuint>(first_location);
    for (const Attribute& attribute : attributes) {
        const Field field = field_of(attribute.type);
        const auto stride = static_cast<GLsizei>(size);
        const auto* offset = std::bit_cast<const GLvoid*>(start + attribute.offset);
        if (field.reading == Field::Reading::Whole)
            glVertexAttribIPointer(location++, field.count, field.type, stride, offset);
        else
            glVertexAttribPointer(location++, field.count, field.type,
                                  field.reading == Field::Reading::Unit ? GL_TRUE : GL_FALSE, stride, offset);
    }
}

} // namespace

Mesh::Mesh(const Device& device, std::size_t vertex_size, std::span<const Attribute> attributes,
           const MeshOptions& options)
    : layout_(device, detail::Object::Kind::VertexArray), vertices_(device, options.usage), indices_(device),
      vertex_size_(vertex_size), attribute_count_(attributes.size()), instance_size_(options.instance_size),
      instance_attributes_(options.instance_attributes.begin(), options.instance_attributes.end()) {
    const std::size_t total = attributes.size() + instance_attributes_.size();
    if (total > most_attributes)
        throw Error(concat("a mesh has ", total, " attributes, and the limit is ", most_attributes));
    expect_inside(attributes, vertex_size, "a vertex");
    expect_inside(instance_attributes_, instance_size_, "an instance");

    glBindVertexArray(layout_.use());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer_.use());
    point(attributes, 0, vertex_size, 0);
    for (GLuint location = 0; location < total; ++location) {
        glEnableVertexAttribArray(location);
        if (location >= attribute_count_) glVertexAttribDivisor(location, 1);
    }
}

// A draw cannot name its first instance before OpenGL 4.2.
void Mesh::point_at_instances(std::size_t first) const {
    point(instance_attributes_, attribute_count_, instance_size_, first * instance_size_);
}

void Mesh::set_vertices(std::span<const std::byte> vertices) {
    unmap_vertices();
    vertices_.set(vertices);
}

void Mesh::write_vertices(std::size_t offset, std::span<const std::byte> vertices) {
    unmap_vertices();
    vertices_.write(offset, vertices);
}

std::span<std::byte> Mesh::map_vertices(std::size_t bytes) {
    unmap_vertices();
    if (bytes == 0) return {};
    if (bytes > vertices_.size()) vertices_.allocate(std::bit_ceil(bytes), nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer_.use());
    auto* memory = static_cast<std::byte*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    if (memory == nullptr) {
        vertices_.size_ = 0;
        throw Error(concat("the GPU has no room for ", bytes, " bytes of vertices"));
    }
    mapped_ = true;
    return {memory, bytes};
}

void Mesh::unmap_vertices() {
    if (!std::exchange(mapped_, false)) return;
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer_.use());
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

void Mesh::set_indices(std::span<const std::uint32_t> indices) {
    indices_.set(indices);
}

} // namespace weft::gpu
