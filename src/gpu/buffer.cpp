#include <weft/gpu/buffer.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

namespace weft::gpu {

Buffer::Buffer(const Device& device, Usage usage) : buffer_(device, detail::Object::Kind::Buffer), usage_(usage) {}

// Filled through a binding that no mesh remembers.
void Buffer::allocate(std::size_t size, const std::byte* contents) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.use());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(size), contents,
                 usage_ == Usage::Static ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    // Asking stalls a threaded driver, which only a large buffer is worth.
    constexpr std::size_t large = std::size_t{16} << 20U;
    size_ = size >= large && glGetError() == GL_OUT_OF_MEMORY ? 0 : size;
    if (size_ != size) throw Error(concat("the GPU has no room for a buffer of ", size, " bytes"));
}

void Buffer::set(std::span<const std::byte> bytes) {
    allocate(bytes.size(), bytes.data());
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) {
    if (offset > size_ || bytes.size() > size_ - offset)
        throw Error(concat(bytes.size(), " bytes at ", offset, " are not inside a buffer of ", size_));
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.use());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                    bytes.data());
}

void IndexBuffer::set(std::span<const std::uint32_t> indices) {
    index_bytes_ = sizeof(std::uint32_t);
    buffer_.set(std::as_bytes(indices));
}

void IndexBuffer::set(std::span<const std::uint16_t> indices) {
    index_bytes_ = sizeof(std::uint16_t);
    buffer_.set(std::as_bytes(indices));
}

} // namespace weft::gpu
