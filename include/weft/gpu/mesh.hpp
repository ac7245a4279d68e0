#pragma once

#include <weft/gpu/detail/object.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace weft::gpu {

/// How a field of a vertex is stored. A `Color` is four bytes that reach the shader as a vec4 from 0 to 1.
enum class AttributeType : std::uint8_t { Float, Vec2, Vec3, Vec4, Color, Uint };

struct Attribute {
    AttributeType type = AttributeType::Float;
    std::size_t offset = 0;
};

/// A vertex buffer, an index buffer and the layout that joins them.
class Mesh {
public:
    /// Attribute N feeds the shader's `layout(location = N)`.
    Mesh(const Device& device, std::size_t vertex_size, std::span<const Attribute> attributes);

    /// Replaces the vertices without waiting for draws that use the old ones, so it suits every frame.
    void set_vertices(std::span<const std::byte> vertices);
    /// The same without the copy: room for at least `bytes`, to be written and never read, until `unmap_vertices`,
    /// which must come before the mesh is drawn. Throws if the GPU has no room.
    [[nodiscard]] std::span<std::byte> map_vertices(std::size_t bytes);
    void unmap_vertices();
    /// Three for each triangle.
    void set_indices(std::span<const std::uint32_t> indices);

    [[nodiscard]] std::size_t index_count() const { return index_count_; }

private:
    friend class Device;

    detail::Object layout_;
    detail::Object vertices_;
    detail::Object indices_;
    std::size_t vertex_bytes_ = 0;
    std::size_t index_count_ = 0;
    bool mapped_ = false;
};

} // namespace weft::gpu
