#include <weft/save/container.hpp>

#include "stored_formats.hpp"

#include <weft/core/bytes.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/packed_size.hpp>

#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

namespace weft {
namespace {

// As in PNG, the high bit and the line ending show when a file was copied as text.
constexpr std::array<char, 8> magic{'\x89', 'W', 'E', 'F', 'T', '\r', '\n', '\x1a'};
constexpr std::size_t name_length = 5;
constexpr int compression_level = 3;
/// A block of zstd takes at least 4 bytes, and gives at most 128 KiB.
constexpr std::size_t most_expansion = ZSTD_BLOCKSIZE_MAX / 4;

struct Header {
    std::array<char, 8> signature = magic;
    std::array<char, 8> kind{};
    std::uint64_t version = 0;
    std::uint64_t body_size = 0;
    std::uint64_t packed_size = 0;
    Hash checksum = 0;
};
static_assert(sizeof(Header) == 48);

Hash checksum_of(const Header& header, std::span<const std::byte> packed) {
    return hash_bytes(packed, hash_bytes(std::as_bytes(std::span(&header, 1)).first(offsetof(Header, checksum))));
}

std::string kind_of(const Header& header) {
    return {header.kind.begin(), std::ranges::find(header.kind, '\0')};
}

bool is_kind(std::string_view kind) {
    return !kind.empty() && kind.size() <= sizeof(Header::kind) &&
           std::ranges::all_of(kind, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

Result<Header> checked_header(std::span<const std::byte> file, std::string_view name) {
    if (file.empty()) return Error(concat(name, ": is empty"));
    if (!looks_packed(file)) return Error(concat(name, ": byte 0: is not a file that Weft wrote"));
    if (file.size() < sizeof(Header))
        return Error(concat(name, ": is truncated: it ends at byte ", file.size(), ", inside its header"));
    Header header;
    std::ranges::copy(file.first(sizeof header), std::as_writable_bytes(std::span(&header, 1)).begin());
    if (header.signature != magic)
        return Error(concat(name, ": byte ", name_length, ": is corrupt: it may have been copied as text"));

    const std::span<const std::byte> packed = file.subspan(sizeof header);
    if (packed.size() != header.packed_size) {
        return Error(concat(name, packed.size() < header.packed_size ? ": is truncated" : ": is corrupt",
                            ": its header promises ", header.packed_size, " more bytes, and ", packed.size(),
                            " follow"));
    }
    if (checksum_of(header, packed) != header.checksum || !is_kind(kind_of(header)))
        return Error(concat(name, ": is corrupt: bytes 0 to ", file.size(), " do not match their checksum"));
    return header;
}

} // namespace

bool looks_packed(std::span<const std::byte> file) {
    return !file.empty() && std::memcmp(file.data(), magic.data(), std::min(file.size(), name_length)) == 0;
}

Result<std::string> packed_kind(std::span<const std::byte> file, std::string_view name) {
    const Result<Header> header = checked_header(file, name);
    if (!header) return header.error();
    return kind_of(*header);
}

Result<std::vector<std::byte>> pack_file(const FileFormat& format, std::span<const std::byte> body) {
    if (!is_kind(format.kind))
        throw Error(concat("a kind of file is one to eight lower-case letters, not '", format.kind, "'"));
    if (body.size() > max_body_size)
        return Error(concat("a ", format.kind, " of ", body.size(), " bytes is over the limit of ", max_body_size));

    Header header{.version = format.version, .body_size = body.size()};
    std::ranges::copy(format.kind, header.kind.begin());
    // Not zeroed, so that the pages which compression never reaches cost nothing.
    const std::size_t bound = ZSTD_compressBound(body.size());
    const auto buffer = std::make_unique_for_overwrite<std::byte[]>(sizeof header + bound);
    std::byte* const packed = buffer.get() + sizeof header;
    header.packed_size = ZSTD_compress(packed, bound, body.data(), body.size(), compression_level);
    if (ZSTD_isError(header.packed_size) != 0)
        return Error(concat("a ", format.kind, " cannot be compressed: ", ZSTD_getErrorName(header.packed_size)));
    header.checksum = checksum_of(header, {packed, header.packed_size});
    std::memcpy(buffer.get(), &header, sizeof header);
    return std::vector(buffer.get(), packed + header.packed_size);
}

Result<detail::FileLabel> detail::packed_label(std::span<const std::byte> file) {
    const Result<Header> header = checked_header(file, {});
    if (!header) return header.error();
    return FileLabel{kind_of(*header), header->version};
}

Result<std::uint64_t> detail::unpacked_size(std::span<const std::byte> file, std::string_view name) {
    const Result<Header> header = checked_header(file, name);
    if (!header) return header.error();
    return header->body_size;
}

Result<Unpacked> unpack_file(const FileFormat& format, std::span<const std::byte> file, std::string_view name) {
    const Result<Header> header = checked_header(file, name);
    if (!header) return header.error();
    if (kind_of(*header) != format.kind)
        return Error(concat(name, ": is a ", kind_of(*header), ", not a ", format.kind));
    if (header->version > format.version) return Error(concat(name, ": ", detail::too_new(format, header->version)));
    if (header->body_size > max_body_size)
        return Error(concat(name, ": is too large: ", header->body_size, " bytes, and the limit is ", max_body_size));

    const auto corrupt = [&](std::string_view cause) {
        return Error(concat(name, ": byte ", sizeof(Header), ": is corrupt: ", cause));
    };
    const std::span<const std::byte> packed = file.subspan(sizeof(Header));
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) != header->body_size)
        return corrupt("its body is not of the size that its header gives");
    if (header->body_size / most_expansion > packed.size())
        return corrupt(concat(packed.size(), " bytes cannot hold the ", header->body_size, " that they claim to"));
    Unpacked unpacked{static_cast<std::uint32_t>(header->version), std::vector<std::byte>(header->body_size)};
    const std::size_t size = ZSTD_decompress(unpacked.body.data(), unpacked.body.size(), packed.data(), packed.size());
    if (size != unpacked.body.size()) return corrupt(ZSTD_getErrorName(size));
    return unpacked;
}

} // namespace weft
