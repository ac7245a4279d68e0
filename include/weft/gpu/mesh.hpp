#pragma once

#include <weft/gpu/buffer.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace weft::gpu {

/// How a field of a vertex or an instance is stored, and what the shader sees.
enum class AttributeType : std::uint8_t {
    Float,
    Vec2,
    Vec3,
    Vec4,
    Color, ///< Four bytes, as a vec4 from 0 to 1.
    Uint,
    Uint2,
    Uint4,
    Int,
    Bytes4,           ///< Unsigned, as a uvec4.
    Shorts2,          ///< Signed, as an ivec2.
    Shorts4,          ///< Signed, as an ivec4.
    SignedUnitBytes4, ///< As a vec4 from -1 to 1, such as a normal.
    UnitShorts2,      ///< Unsigned, as a vec2 from 0 to 1.
};

struct Attribute {
    AttributeType type = AttributeType::Float;
    std::size_t offset = 0;
};

struct MeshOptions {
    Usage usage = Usage::Streamed; ///< Of the vertices.
    /// The layout of `Draw::instances`. Its locations follow those of the vertex's attributes. A mat4 is four Vec4s.
    std::size_t instance_size = 0;
    std::span<const Attribute> instance_attributes;
};

/// A vertex buffer, an index buffer and the layout that joins them.
class Mesh {
public:
    /// Attribute N feeds the shader's `layout(location = N)`. Throws if there are more than 16, or one does not lie
    /// within its vertex.
    Mesh(const Device& device, std::size_t vertex_size, std::span<const Attribute> attributes,
         const MeshOptions& options = {});

    /// Replaces the vertices without waiting for draws that use the old ones, so it suits every frame.
    void set_vertices(std::span<const std::byte> vertices);
    /// The same without the copy: room for at least `bytes`, to be written and never read, until `unmap_vertices`,
    /// which must come before the mesh is drawn. Throws if the GPU has no room.
    [[nodiscard]] std::span<std::byte> map_vertices(std::size_t bytes);
    void unmap_vertices();
    /// Changes some, from an offset in bytes. Throws unless they lie within those that were set.
    void write_vertices(std::size_t offset, std::span<const std::byte> vertices);
    /// Three for each triangle.
    void set_indices(std::span<const std::uint32_t> indices);

    [[nodiscard]] std::size_t index_count() const { return indices_.size(); }

private:
    friend class Device;
    void point_at_instances(std::size_t first) const;

    detail::Object layout_;
    Buffer vertices_;
    IndexBuffer indices_;
    std::size_t vertex_size_;
    std::size_t attribute_count_;
    std::size_t instance_size_;
    std::vector<Attribute> instance_attributes_;
    bool mapped_ = false;
};

} // namespace weft::gpu
