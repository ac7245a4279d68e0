#pragma once

// No fuzzer would hit on a checksum, or change compressed bytes to any purpose. So a binary input is a body alone, and
// is packed here.

#include "target.hpp"

#include <weft/core/hash.hpp>
#include <weft/save/container.hpp>

#include <cstring>

namespace fuzz {

/// An input that begins as a packed file does is one, and only gets its length and checksum put right.
inline std::vector<std::byte> sealed(std::string_view kind, std::string_view input) {
    if (!weft::looks_packed(bytes_of(input))) return weft::pack_file({kind}, bytes_of(input)).value();
    constexpr std::size_t length_at = 32;
    constexpr std::size_t checksum_at = 40;
    constexpr std::size_t body_at = 48;
    std::vector<std::byte> file(bytes_of(input).begin(), bytes_of(input).end());
    if (file.size() < body_at) return file;
    const std::uint64_t length = file.size() - body_at;
    std::memcpy(&file[length_at], &length, sizeof length);
    const weft::Hash checksum =
        weft::hash_bytes(std::span(file).subspan(body_at), weft::hash_bytes(std::span(file).first(checksum_at)));
    std::memcpy(&file[checksum_at], &checksum, sizeof checksum);
    return file;
}

inline std::string body_of(std::string_view kind, std::span<const std::byte> file) {
    return text_of(weft::unpack_file({kind}, file, "a seed").value().body);
}

} // namespace fuzz
