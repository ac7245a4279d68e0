#include <weft/core/bytes.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {

void ByteWriter::write_varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) bytes_.push_back(static_cast<std::byte>(number | 0x80U));
    bytes_.push_back(static_cast<std::byte>(number));
}

void ByteWriter::write_text(std::string_view text) {
    write_varint(text.size());
    write_bytes(std::as_bytes(std::span(text)));
}

std::span<std::byte> ByteWriter::extend(std::size_t count) {
    bytes_.resize(bytes_.size() + count);
    return std::span(bytes_).last(count);
}

std::span<const std::byte> ByteReader::read_bytes(std::size_t count) {
    if (count > remaining())
        fail(concat("the data ends early: ", count, " bytes are needed and ", remaining(), " are left"));
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
}

std::uint64_t ByteReader::read_varint() {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t part = read<std::uint8_t>();
        if (shift == 63 && part > 1) fail("a number has more than 64 bits");
        number |= (part & 0x7fU) << shift;
        if (part < 0x80) return number;
    }
}

std::string_view ByteReader::read_text() {
    const std::span<const std::byte> text = read_bytes(read_varint());
    return {reinterpret_cast<const char*>(text.data()), text.size()};
}

void ByteReader::allow(std::uint64_t count, std::size_t size) {
    if (size > 0 && count > allowance_ / size)
        fail(concat(count, " elements of ", size, " bytes are more than data of this length may hold"));
    allowance_ -= count * size;
}

void ByteReader::fail(std::string_view cause) const {
    throw Error(concat("byte ", offset_, ": ", cause));
}

} // namespace weft
