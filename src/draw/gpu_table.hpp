#pragma once

#include "quad_shader.hpp"

#include <weft/gpu/texture.hpp>

#include <bit>
#include <vector>

namespace weft::detail {

/// An array that a shader reads from a texture, a texel to a record.
template <class Record>
class GpuTable {
public:
    GpuTable(const gpu::Device& device, gpu::Format format)
        : device_(device), format_(format), texture_(device, {quad_table_width, 1}, {.format = format}) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Record& operator[](std::size_t index) const { return records_[index]; }
    void clear() { size_ = 0; }

    /// Room for `count` more records, which `commit` then counts in.
    [[nodiscard]] Record* room(std::size_t count) {
        if (size_ + count > records_.size()) [[unlikely]]
            records_.resize(std::bit_ceil(size_ + count));
        return &records_[size_];
    }
    void commit(std::size_t count) { size_ += count; }

    [[nodiscard]] const gpu::Texture& upload() {
        const std::size_t rows = (size_ + width - 1) / width;
        if (rows > static_cast<std::size_t>(texture_.size().y))
            texture_ = {device_, {quad_table_width, static_cast<int>(std::bit_ceil(rows))}, {.format = format_}};
        const std::size_t columns = rows == 1 ? size_ : width;
        texture_.write({{}, {static_cast<int>(columns), static_cast<int>(rows)}},
                       std::as_bytes(std::span(records_).first(rows * columns)));
        return texture_;
    }

private:
    static_assert(sizeof(Record) == 16);
    static constexpr std::size_t width = quad_table_width;

    gpu::Device device_;
    gpu::Format format_;
    gpu::Texture texture_;
    std::vector<Record> records_{width}; ///< Always whole rows.
    std::size_t size_ = 0;
};

} // namespace weft::detail
