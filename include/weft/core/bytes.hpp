#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace weft {

static_assert(std::endian::native == std::endian::little, "Weft's formats and hashes are little-endian");

template <class T>
concept FixedNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Builds a little-endian byte string.
class ByteWriter {
public:
    void write_bytes(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    template <FixedNumber Number>
    void write(Number number) {
        std::memcpy(extend(sizeof number).data(), &number, sizeof number);
    }

    /// Seven bits a byte, lowest first, with the top bit set on all but the last.
    void write_varint(std::uint64_t number);
    /// Its length as a varint, and then its bytes.
    void write_text(std::string_view text);
    /// Appends zeros for the caller to fill in.
    [[nodiscard]] std::span<std::byte> extend(std::size_t count);

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    [[nodiscard]] std::vector<std::byte> take() && { return std::move(bytes_); }
    void reserve(std::size_t size) { bytes_.reserve(size); }
    void clear() { bytes_.clear(); }

private:
    std::vector<std::byte> bytes_;
};

/// Reads what a `ByteWriter` wrote. Bad data throws an `Error` that gives the offset, for the reader of a format to
/// catch and return with the file's name.
class ByteReader {
public:
    /// What is decoded from these bytes may take 64 MiB and 256 bytes for each of them.
    explicit ByteReader(std::span<const std::byte> bytes)
        : bytes_(bytes), allowance_((std::size_t{64} << 20U) + 256 * bytes.size()) {}

    [[nodiscard]] std::span<const std::byte> read_bytes(std::size_t count);

    template <FixedNumber Number>
    [[nodiscard]] Number read() {
        Number number{};
        std::memcpy(&number, read_bytes(sizeof number).data(), sizeof number);
        return number;
    }

    [[nodiscard]] std::uint64_t read_varint();
    [[nodiscard]] std::string_view read_text();

    /// Call before allocating `count` things of `size` bytes on the data's say-so. Throws past the allowance.
    void allow(std::uint64_t count, std::size_t size);

    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - offset_; }
    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::span<const std::byte> bytes_;
    std::size_t offset_ = 0;
    std::size_t allowance_;
};

} // namespace weft
