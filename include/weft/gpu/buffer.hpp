#pragma once

#include <weft/gpu/detail/object.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace weft::gpu {

/// How often a buffer is filled, which tells the driver where to keep it.
enum class Usage : std::uint8_t { Streamed, Static };

/// Bytes on the GPU, for `Draw::instances` or `Draw::blocks`.
class Buffer {
public:
    explicit Buffer(const Device& device, Usage usage = Usage::Streamed);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Replaces the contents without waiting for draws that use the old ones. Throws if the GPU has no room.
    void set(std::span<const std::byte> bytes);
    /// Changes a part, and may wait for draws that use it. Throws unless it lies within the size.
    void write(std::size_t offset, std::span<const std::byte> bytes);

private:
    friend class Device;
    friend class Mesh;
    void allocate(std::size_t size, const std::byte* contents);

    detail::Object buffer_;
    std::size_t size_ = 0;
    Usage usage_;
};

/// Indices that any number of meshes can be drawn with, through `Draw::indices`.
class IndexBuffer {
public:
    explicit IndexBuffer(const Device& device) : buffer_(device, Usage::Static) {}

    [[nodiscard]] std::size_t size() const { return buffer_.size() / index_bytes_; }

    void set(std::span<const std::uint32_t> indices);
    /// On OpenGL ES, 65535 is not an index.
    void set(std::span<const std::uint16_t> indices);

private:
    friend class Device;

    Buffer buffer_;
    std::size_t index_bytes_ = sizeof(std::uint32_t);
};

} // namespace weft::gpu
